from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaign.campaigns import content, history
from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.services import require_gm
from campaign.core.models import update
from campaign.core.text import quote
from campaign.encounters import assessment
from campaign.encounters.models import Encounter, Foe
from campaign.game.errors import explained


@transaction.atomic
def create_encounter(member: Member, **plan: Any) -> Encounter:
    require_gm(member)
    content.require_room(Encounter.objects.filter(campaign=member.campaign))
    encounter = Encounter.objects.create(campaign=member.campaign, name=_("New encounter"))
    change_encounter(member, encounter, plan)
    return encounter


@transaction.atomic
def change_encounter(member: Member, encounter: Encounter, changes: Mapping[str, Any]) -> None:
    require_gm(member)
    with explained("foes_free_ranged_rounds"):
        replace(encounter.plan(), **changes).for_rules()
    update(encounter, {name: value for name, value in changes.items() if name != "foes"})
    if "foes" in changes:
        _set_foes(encounter, changes["foes"])
    history.recheck(member.campaign_id)


def drop_stale_acknowledgements(campaign_id: int) -> None:
    """Once a band has moved the warning is back, and stays back if the band returns."""
    rows = Encounter.objects.filter(campaign_id=campaign_id).exclude(acknowledged={})
    if not (encounters := list(rows.prefetch_related("foes"))):
        return
    campaign = Campaign.objects.get(pk=campaign_id)
    results = assessment.assess_all(encounters, assessment.party_of(campaign), campaign.house_rules)
    for encounter, result in zip(encounters, results, strict=True):
        still = assessment.acknowledged(encounter, result)
        if still != encounter.acknowledged.keys():
            update(encounter, {"acknowledged": {code: encounter.acknowledged[code] for code in still}})


def _set_foes(encounter: Encounter, rows: Iterable[Mapping[str, Any]]) -> None:
    Foe.objects.filter(encounter=encounter).delete()
    Foe.objects.bulk_create(
        Foe(
            encounter=encounter,
            **{"creature_id" if name == "creature" else name: it for name, it in row.items()},
        )
        for row in rows
    )
    encounter.refresh_from_db(fields=["foes"])


def acknowledge(member: Member, encounter: Encounter, codes: Iterable[str]) -> None:
    """These warnings, and no others, are acknowledged until a band changes."""
    require_gm(member)
    now = assessment.assess_in(member.campaign, encounter)
    wanted = set(codes)
    if gone := wanted - {warning.code for warning in now.warnings}:
        message = _("This encounter does not have the warning “%(code)s” now.") % {"code": quote(min(gone))}
        raise ValidationError({"acknowledged": message})
    update(encounter, {"acknowledged": dict.fromkeys(sorted(wanted), assessment.bands_of(now))})


def delete_encounter(member: Member, encounter: Encounter) -> None:
    require_gm(member)
    encounter.delete()
    history.recheck(member.campaign_id)
