"""The rules' arithmetic is neither stored nor copied."""

import re
from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import partial

import pytest
from django.apps import apps
from django.conf import settings
from django.db import models, transaction

from rules import power, rating
from tests.guards.routes import ROUTES
from tests.guards.visits import MODELS, body_for, snapshot
from tests.guards.world import ids_for, plant

RESULT = re.compile(r"(^|_)(rating|chance|difficulty|band|power|ratio|percent|points|odds|total)s?(_|$)")
# Columns that only sound like a result, or that keep history, which must not change when an item does.
NOT_A_CURRENT_RESULT = {
    "encounters.Encounter.party_terrain_percent",
    "encounters.Encounter.foes_terrain_percent",
    "table.Roll.total",
    "table.CreatureRoll.total",
    "table.Throw.total",
    "table.Fight.planned_band",
    "table.Fight.start_band",
}
# What a roll or a fight came to at the time, and the history's copy of such a row.
RECORDS = {
    "campaigns.Edit.after",
    "campaigns.Edit.before",
    "table.Fight.planned_band",
    "table.Fight.start_band",
    "table.Roll.breakdown",
    "table.Roll.held",
    "table.Roll.known_breakdown",
    "table.Roll.success",
    "table.CreatureRoll.breakdown",
    # Dice as they fell: two throws that happen to agree would pass for something worked out.
    *(f"table.{model}.{name}" for model in ("CreatureRoll", "Throw") for name in ("faces", "total")),
}
# A warning stays acknowledged only while the band is the one that the GM saw.
ACKNOWLEDGED = {"adventures.Scene.acknowledged_run", "encounters.Encounter.acknowledged"}

IN_TEMPLATES = re.compile(
    r"\|\s*(add|divisibleby|floatformat)\b|{%\s*widthratio"
    r"|{%[^%]*\b(rating|chance|percent|ratio|power|total)(\.value)?\s*[<>]"
    r"|<script(?![^>]*\bsrc=)|\bhx-on|\son[a-z]+=\""
)
GAME_WORDS = re.compile(
    r"rating|chance|\bband|\bpower|\bratio\b|percent|\btier|exhaustion|penalty|bonus|\brank"
    # Chance may spread retries over time, and never roll dice.
    r"|^(?!.*setTimeout).*Math\.random",
    re.I,
)


def found(pattern, folder, glob):
    files = sorted((settings.ASSETS / folder).rglob(glob))
    assert files
    return [
        f"{path.relative_to(settings.ASSETS)}:{number}: {line.strip()}"
        for path in files
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if not line.lstrip().startswith("//") and pattern.search(line)
    ]


def test_no_column_is_named_as_a_rating_or_a_difficulty():
    stored = {
        f"{model._meta.label}.{field.name}"
        for model in MODELS
        for field in model._meta.concrete_fields
        if RESULT.search(field.name)
    }
    assert stored == NOT_A_CURRENT_RESULT, "Compute it; or, if it is history, list it in NOT_A_CURRENT_RESULT"


@contextmanager
def other_rules():
    """Every rating, chance, power and band comes out differently."""
    base = rating._base
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rating, "_base", lambda *arguments: base(*arguments) + 15)
        patch.setattr(power, "CHARACTER_POINTS", 1000)
        patch.setattr(power, "_POINTS", {tier: points + 1 for tier, points in power._POINTS.items()})
        yield


def by_column(changes):
    """The values written, without ids and times, which no two writes share."""
    columns = defaultdict(Counter)
    for (label, _id), (before, after) in changes.items():
        for field in apps.get_model(label)._meta.concrete_fields if after else ():
            passing = field.primary_key or field.is_relation or isinstance(field, models.DateTimeField)
            if not passing and not (before and before[field.column] == after[field.column]):
                columns[f"{label}.{field.name}"][repr(after[field.column])] += 1
    return columns


def results_stored_by(write):
    """The columns that change with the rules, whatever their names, and whatever is nested in them."""

    def differing(one, other):
        return {name for name in one | other if one.get(name) != other.get(name)}

    usual = by_column(write())
    if not usual:
        return set()
    with other_rules():
        changed = differing(usual, by_column(write()))
    # What is random differs under the same rules too.
    return changed and changed - differing(usual, by_column(write()))


@pytest.mark.django_db
def test_no_service_stores_what_the_rules_work_out():
    def planting():
        with transaction.atomic():
            plant("again")
            rows = snapshot()
            transaction.set_rollback(True)
        return {key: (None, row) for key, row in rows.items()}

    stored = results_stored_by(planting)
    assert stored >= {"table.Roll.breakdown", "table.Fight.start_band"}, "other_rules() changes too little"
    assert stored <= RECORDS, "Compute it; or, if it is history, list it in RECORDS"


@pytest.mark.parametrize(
    "route",
    [
        pytest.param(it, marks=() if re.search("/(encounters|rating|edit)/", str(it)) else pytest.mark.slow)
        for it in ROUTES
        if "campaigns" in it.folders
    ],
    ids=str,
)
def test_no_request_stores_what_the_rules_work_out(route, world, visitors):
    gm, url = visitors["GM"], route.url(ids_for(route, world))
    for method in {"POST", "PATCH"} & set(route.methods):
        visit = partial(gm.visit, method, url, body_for(route, world, gm))
        stored = results_stored_by(lambda visit=visit: visit().changes)
        # Two throws of the dice may happen to agree.
        assert stored <= RECORDS | ACKNOWLEDGED | {"table.Roll.faces", "table.Roll.total"}


def test_templates_do_no_arithmetic():
    assert found(IN_TEMPLATES, "templates", "*.html") == []


def test_scripts_know_nothing_of_the_game():
    assert found(GAME_WORDS, "static", "*.js") == []


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (IN_TEMPLATES, "{{ score|add:bonus }}"),
        (IN_TEMPLATES, "{% widthratio foes party 100 %}"),
        (IN_TEMPLATES, "{% if balance.percent > 75 %}"),
        (IN_TEMPLATES, "<script>total = 2 * rank</script>"),
        (GAME_WORDS, "const die = Math.ceil(Math.random() * 12);"),
        (GAME_WORDS, "const rating = score + 2 * level;"),
    ],
)
def test_the_search_finds_arithmetic(pattern, line):
    assert pattern.search(line)
