"""Fills a site with campaigns in the middle of an evening. Runs inside `melestra shell`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import AutoField, Field, Model
from django.test import Client
from django.urls import reverse
from django.utils import translation

from campaign.accounts.models import User
from campaign.accounts.services import make_token
from campaign.campaigns.models import Member
from campaign.characters import services as characters
from campaign.core.models import fields_of
from campaign.creatures.access import creatures
from campaign.encounters.models import Encounter
from campaign.home.sample import create_sample
from campaign.items.access import items
from campaign.table import access
from campaign.table.services import combatants, fights, rolls
from rules import READY_MADE, Dice

PARTY, FOES, ITEMS_EACH = 5, 5, 3
# Each model's new rows, by key.
Rows = dict[type[Model], list[Any]]


def populate(campaigns: int, rolls: int) -> None:
    """Plays one campaign through the services, copies it in SQL, and prints how to reach the first."""
    with translation.override("he"), _new_rows() as campaign:
        gm = _party()
        encounter = Encounter.objects.filter(campaign=gm.campaign, role="milestone").get()
        _fight(gm, encounter)
        with _new_rows() as one_call:
            _call(gm, answers=PARTY)
        _copy(one_call, max(rolls // campaigns // PARTY - 1, 0))
        _call(gm, answers=0)
    _copy(campaign, campaigns - 1)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")  # or it would come in the middle of the timing

    character = gm.campaign.characters.earliest("id")
    assert character.player
    users = {"gm": gm.user, "player": character.player.user, "newcomer": User.objects.create_user("newcomer")}
    paths = {
        "home": gm.campaign.get_absolute_url(),
        "sheet": character.get_absolute_url(),
        "planner": encounter.get_absolute_url(),
        "draft": Encounter.objects.filter(campaign=gm.campaign, scene=None).earliest("id").get_absolute_url(),
        "screen": reverse("table", args=[gm.campaign_id]),
        "adventure": encounter.scene.adventure.get_absolute_url(),
    }
    sessions = {role: _session(user) for role, user in users.items()}
    print(json.dumps({"paths": paths, "sessions": sessions, "token": make_token(gm.user, "benchmark")[1]}))


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _party() -> Member:
    gm = create_sample(User.objects.create_user("host"), [User.objects.create_user(it) for it in "abcd"])
    characters.create_character(gm, name="Tamar", skills={"athletics": 2})
    party = list(gm.campaign.characters.all())
    for character in party:
        spare = items(gm).exclude(possessions__character=character).order_by("id")
        for item in spare[: ITEMS_EACH - character.inventory.count()]:
            characters.give(gm, character, item)
    for character in party[:2]:
        characters.add_condition(gm, character, name="Soaked", effects=[{"value": -1}])
    characters.change_character(gm, party[1], {"exhaustion": "light"})
    return gm


def _fight(gm: Member, encounter: Encounter) -> None:
    """Of ten, with the first turn given."""
    fight = fights.start(gm, encounter)
    creature = creatures(gm).exclude(counters=[]).earliest("id")
    missing = FOES - sum(foe["count"] for foe in fight.foes)
    fights.reinforce(gm, fight, {"creature": creature, "count": missing, "revealed": True})
    combatants.pass_turn(gm, fight)


def _call(gm: Member, answers: int) -> None:
    call = rolls.call_for(gm, check=READY_MADE["dodge_spit"], dice=Dice(3, 12))
    for character in call.characters.all()[:answers]:
        rolls.roll(gm, access.roll_call(gm, call.pk), character.pk)


def _keys() -> dict[type[Model], set[Any]]:
    # These name their rows by no foreign key, so a copy would point at the original.
    models = [it for it in apps.get_models(include_auto_created=True) if it._meta.app_label != "texts"]
    return {model: set(model._base_manager.values_list("pk", flat=True)) for model in models}


@contextmanager
def _new_rows() -> Iterator[Rows]:
    rows: Rows = {}
    before = _keys()
    yield rows
    rows |= {model: sorted(new) for model, keys in _keys().items() if (new := keys - before[model])}


@transaction.atomic
def _copy(rows: Rows, times: int) -> None:
    """In each copy, the rows point at each other as the originals do."""
    with connection.cursor() as cursor:
        # Checking a million rows' foreign keys one by one would take most of the time.
        cursor.execute("SET LOCAL session_replication_role = replica")
        for model in rows:
            fields = fields_of(model)
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({columns}) "
                f"SELECT {', '.join(_copied(it, rows) for it in fields)} "
                f"FROM generate_series(1, {times}) AS copy, {model._meta.db_table} "
                f"WHERE id IN ({str(rows[model])[1:-1]})"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(rows)):
            cursor.execute(statement)


def _copied(field: Field, rows: Rows) -> str:
    """The column's value in a copy, as SQL."""
    column = f'"{field.column}"'
    target: Any = field.model if field.primary_key else field.related_model
    if keys := rows.get(target):
        # Keys that are not serial are drawn from so many that their neighbours are free.
        step = keys[-1] - keys[0] + 1 if isinstance(target._meta.pk, AutoField) else 1
        return f"{column} + CASE WHEN {column} IN ({str(keys)[1:-1]}) THEN copy * {step} ELSE 0 END"
    if (field.model._meta.model_name, field.name) in (("user", "username"), ("edit", "subject")):
        return f"{column} || '-' || copy"
    return column
