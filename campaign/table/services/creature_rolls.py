"""The GM's rolls for creatures."""

from random import SystemRandom

from django.conf import settings
from django.utils import translation

import rules
from campaign import live
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.table.breakdowns import frozen_line
from campaign.table.creature_ratings import RatedCreature
from campaign.table.models import CreatureRoll


def roll(
    member: Member,
    rated: RatedCreature,
    check: rules.Check,
    dice: rules.Dice,
    total: int | None = None,
    private: bool = True,
) -> CreatureRoll:
    """`total` is that of real dice."""
    require_gm(member)
    faces = dice.throw(SystemRandom()) if total is None else ()
    total = sum(faces) if total is None else total
    # First in the caller's language, which a refusal is worded in.
    rating = rated.rate(check, dice, total).rating
    lines, names = {}, {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            shown = rated.rate(check, dice, total)
            lines[language], names[language] = [frozen_line(it) for it in shown.lines], shown.description
    if not private:
        live.notify_everyone(member.campaign_id, live.Topic.LOG)
    return CreatureRoll.objects.create(
        campaign=member.campaign,
        creature_name=(rated.head and rated.head.own_name) or rated.creature.shown_name,
        number=rated.head.combatant.number if rated.head and rated.head.name != rated.head.own_name else 0,
        names=names,
        dice_count=dice.count,
        dice_sides=dice.sides,
        faces=list(faces),
        total=total,
        breakdown={"rating": rating.value, "success": rating.success, "lines": lines},
        private=private,
    )
