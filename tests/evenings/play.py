from datetime import timedelta

from django.db.models import DateTimeField, F

from campaign.campaigns.content import sections
from campaign.campaigns.models import Change
from campaign.core.models import fields_of
from campaign.core.text import plain
from tests.conftest import api_as
from tests.table.calls import call, roll


def wait(**time):
    """Moves all that has happened into the past."""
    for model in (*sections(), Change):
        columns = [it.name for it in fields_of(model) if isinstance(it, DateTimeField)]
        if columns:
            model._base_manager.update(**{name: F(name) - timedelta(**time) for name in columns})


def jump(table, total=19, name="The pit", **options):
    """Athletics takes Kariol's rating from 17 to 23."""
    called = call(table, table.kariol, name=name, **options)
    assert roll(table, table.player, called, table.kariol, total=total).status_code == 201


def evenings(table, member):
    return api_as(member).get(table.api("evenings/")).json()["results"]


def lines(table, member):
    """Each evening's, newest evening first."""
    return [[plain(it["text"]) for it in evening["events"]] for evening in evenings(table, member)]
