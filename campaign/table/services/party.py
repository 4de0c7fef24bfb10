"""What the GM does to one character or to all, as one change."""

from collections.abc import Iterable
from typing import Any

from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.characters import access, services
from campaign.characters.models import Character


@history.atomic()
def change_party(
    member: Member,
    characters: Iterable[Character] | None = None,
    *,
    condition: str = "",
    rounds: int | None = None,
    until_encounter_ends: bool = False,
    clear: str = "",
    **state: Any,
) -> None:
    """With no characters named, everyone who is present. `condition` and `clear` are keys of the book's."""
    if characters is None:
        characters = access.characters(member).filter(retired=False, present=True)
    for character in characters:
        if state:
            services.change_character(member, character, state)
        if condition:
            services.add_book_condition(
                member, character, condition, rounds=rounds, until_encounter_ends=until_encounter_ends
            )
        for held in character.conditions.all() if clear else ():
            if services.book_key(held.name) == clear:
                services.clear_condition(member, held)
