from typing import Any

from campaign.campaigns import content
from campaign.campaigns.models import Member
from campaign.catalogues.entries import require_own
from campaign.core.models import update
from campaign.creatures.models import Creature


def create_creature(member: Member, **fields: Any) -> Creature:
    creature = Creature(campaign=member.campaign, **fields)
    require_own(member, creature)
    content.require_room(Creature.objects.filter(campaign=member.campaign))
    creature.save()
    return creature


def change_creature(member: Member, creature: Creature, changes: dict[str, Any]) -> None:
    require_own(member, creature)
    update(creature, creature.edited(changes))


def delete_creature(member: Member, creature: Creature) -> None:
    """Encounters keep their own copy of it."""
    require_own(member, creature)
    creature.delete()
