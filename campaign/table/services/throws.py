"""Throwing plain dice."""

from random import SystemRandom

import rules
from campaign import live
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters.access import characters
from campaign.characters.models import Character
from campaign.core.models import update
from campaign.table.models import CreatureRoll, Throw
from campaign.table.services.rolls import notify_of_entry


def throw(
    member: Member,
    dice: rules.Throw,
    character: Character | None = None,
    name: str = "",
    private: bool = False,
) -> Throw:
    """A player who has one character throws under its name."""
    if character is None and not member.is_gm:
        own = list(characters(member).filter(retired=False)[:2])
        character = own[0] if len(own) == 1 else None
    faces = dice.throw(SystemRandom())
    thrown = Throw.objects.create(
        campaign=member.campaign,
        member=member,
        by_gm=member.is_gm,
        character=character,
        character_name=character.name if character else "",
        name=name,
        dice=str(dice),
        faces=list(faces),
        total=dice.total(faces),
        private=private,
    )
    if private:
        live.notify(member.campaign_id, [member.pk])
    else:
        notify_of_entry(member.campaign_id, character)
    return thrown


def change_privacy(member: Member, row: Throw | CreatureRoll, changes: dict[str, bool]) -> None:
    require_gm(member)
    if changes.get("private", row.private) != row.private:
        update(row, {"private": not row.private})
        notify_of_entry(member.campaign_id, row.character if isinstance(row, Throw) else None)
