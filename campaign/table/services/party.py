"""What the GM does to one character or to all, as one change."""

from collections.abc import Iterable
from typing import Any

from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.characters import access, services
from campaign.characters.models import Character
from rules import Exhaustion


@history.atomic()
def change_party(
    member: Member,
    characters: Iterable[Character] | None = None,
    *,
    condition: str = "",
    other: dict[str, Any] | None = None,
    rounds: int | None = None,
    until_encounter_ends: bool = False,
    hidden: bool = False,
    clear: str = "",
    **state: Any,
) -> None:
    """With no characters named, everyone who is present; a level of exhaustion then only tires.

    `condition` and `clear` are keys of the book's, and `other` has the facts of any other condition.
    """
    level, tiring = state.get("exhaustion"), characters is None
    if characters is None:
        characters = access.characters(member).filter(retired=False, present=True)
    manner: dict[str, Any] = {"hidden": True} if hidden else {}
    if rounds or until_encounter_ends:
        manner |= {"rounds": rounds, "until_encounter_ends": until_encounter_ends}
    services.check_duration(manner)
    for character in characters:
        if tiring and level:
            state["exhaustion"] = Exhaustion(character.exhaustion).applying(level)
        if state:
            services.change_character(member, character, state)
        if condition:
            services.add_book_condition(member, character, condition, **manner)
        if other:
            services.inflict(member, character, other | manner)
        for held in character.conditions.all() if clear else ():
            if services.book_key(held.name) == clear:
                services.clear_condition(member, held)
