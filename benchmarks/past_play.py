"""Puts rolls and a fight in each evening of a long campaign. Runs inside `melestra shell`."""

from datetime import timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

from campaign.campaigns.models import Member
from campaign.core.models import fields_of
from campaign.evenings.models import Evening
from campaign.table import access
from campaign.table.models import Fight, Roll, RollCall
from campaign.table.services import fights, rolls
from rules import READY_MADE, Dice

CALLS_AN_EVENING = 10


def _again(row: Any, **changes: object) -> Any:
    model: Any = type(row)
    values = {it.attname: getattr(row, it.attname) for it in fields_of(model)}
    return model(**values | changes | {"id": None})


def play() -> None:
    """One call and one fight go through the services, and the rest are copies."""
    gm, began = Member.objects.get(user__username="gm"), timezone.now()
    starts = list(gm.campaign.evenings.values_list("started_at", flat=True))
    call = rolls.call_for(gm, name="יריקת חומצה", check=READY_MADE["dodge_spit"], dice=Dice(3, 12))
    answers = [
        rolls.roll(gm, access.roll_call(gm, call.pk), character.pk, 15 + 3 * place)[0]
        for place, character in enumerate(call.characters.all())
    ]
    fight = fights.start(gm, gm.campaign.encounters.earliest("id"))
    fights.mark(gm, fight, 0, "reveal")
    fights.end(gm, fight, outcome="won")
    Evening.objects.filter(campaign=gm.campaign, started_at__gte=began).delete()

    times = [
        start + timedelta(minutes=20 * it) for start in reversed(starts) for it in range(CALLS_AN_EVENING)
    ]
    calls = RollCall.objects.bulk_create(_again(call, created_at=at, open=False) for at in times)
    Roll.objects.bulk_create(
        (_again(roll, call_id=it.pk, created_at=it.created_at) for it in calls for roll in answers), 500
    )
    Fight.objects.bulk_create(_again(fight, started_at=start + timedelta(hours=1)) for start in starts)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
