"""The rules' arithmetic is neither stored nor copied."""

import re

import pytest
from django.conf import settings

from tests.guards.visits import MODELS

RESULT = re.compile(r"(^|_)(rating|chance|difficulty|band|power|ratio|percent|points|odds|total)s?(_|$)")
# Columns that only sound like a result, or that keep history, which must not change when an item does.
NOT_A_CURRENT_RESULT = {
    "encounters.Encounter.party_terrain_percent",
    "encounters.Encounter.foes_terrain_percent",
    "table.Roll.total",
    "table.Fight.planned_band",
    "table.Fight.start_band",
}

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


def test_no_model_stores_a_rating_or_a_difficulty():
    stored = {
        f"{model._meta.label}.{field.name}"
        for model in MODELS
        for field in model._meta.concrete_fields
        if RESULT.search(field.name)
    }
    assert stored == NOT_A_CURRENT_RESULT, "Compute it; or, if it is history, list it in NOT_A_CURRENT_RESULT"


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
