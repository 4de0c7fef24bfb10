"""A roll from a sheet opens no evening, so those that were made of such rolls alone are dropped."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

# Each model of other play, the column of its time, and which of its rows count.
PLAY = [
    ("table.Roll", "created_at", ~Q(call__own=True)),
    ("table.Fight", "started_at", Q()),
    ("table.Visit", "created_at", Q()),
    ("journal.Showing", "at", Q()),
    ("characters.Move", "created_at", Q()),
    ("evenings.Note", "at", Q()),
]


def drop(apps: Any, schema_editor: Any) -> None:
    def during(model: str, time: str, which: Q) -> Exists:
        span = {f"{time}__gte": OuterRef("started_at"), f"{time}__lt": OuterRef("closes_at")}
        return Exists(apps.get_model(model).objects.filter(which, campaign=OuterRef("campaign"), **span))

    evenings = apps.get_model("evenings.Evening").objects
    lone = evenings.filter(during("table.Roll", "created_at", Q()), name="", recap="", dropped=False)
    lone = lone.filter(*(~during(*it) for it in PLAY))
    campaigns = set(lone.values_list("campaign", flat=True))
    lone.delete()
    for campaign_id in campaigns:
        numbered = list(evenings.filter(campaign=campaign_id, number__isnull=False).order_by("started_at"))
        for number, row in enumerate(numbered, 1):
            row.number = number
        evenings.bulk_update(numbered, ["number"], 500)


class Migration(migrations.Migration):
    dependencies = [("evenings", "0002_past_play"), ("journal", "0001_initial"), ("characters", "0010_gear")]

    operations = [migrations.RunPython(drop, migrations.RunPython.noop)]
