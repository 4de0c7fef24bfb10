"""Makes evenings of the rolls and fights that a site already has."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Value

PAUSE = timedelta(hours=6)
MOST = 5000


def gather(apps: Any, schema_editor: Any) -> None:
    evening, roll, fight = map(apps.get_model, ("evenings.Evening", "table.Roll", "table.Fight"))
    for campaign_id in apps.get_model("campaigns.Campaign").objects.values_list("pk", flat=True):
        rolls = roll.objects.filter(campaign=campaign_id).order_by().values_list("created_at", Value(True))
        fights = fight.objects.filter(campaign=campaign_id).order_by().values_list("started_at", Value(False))
        made: list[Any] = []
        count = 0
        for at, public in rolls.union(fights).order_by("created_at"):
            if not 1900 < at.year < 9000:
                continue
            if not made or (at >= made[-1].closes_at and len(made) < MOST):
                made.append(evening(campaign_id=campaign_id, started_at=at))
            last = made[-1]
            last.ended_at, last.closes_at = at, at + PAUSE
            if public and not last.shared_at:
                count += 1
                last.shared_at, last.number = at, count
        evening.objects.bulk_create(made, 500)


class Migration(migrations.Migration):
    dependencies = [("evenings", "0001_initial"), ("table", "0010_visits")]

    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
