"""What the forms refuse, the database refuses too."""

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

import rules
from campaign.adventures import services as adventures
from campaign.campaigns.models import GM, PLAYER, Member
from campaign.characters import services as characters
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter


def counter(value):
    return {"name": "Gold", "value": value, "maximum": None}


# A row, a column, values at the edge of what it takes, and values beyond.
COLUMNS = [
    *(
        (row, "name", ["א"], [""])
        for row in (
            "campaign",
            "character",
            "condition",
            "item",
            "creature",
            "encounter",
            "adventure",
            "scene",
        )
    ),
    ("campaign", "exhaustion_penalties", [[0, 0, 20]], [[1, 2], [1, 2, 21]]),
    ("campaign", "luck_applies", [], ["sometimes"]),
    ("member", "role", [GM], ["king"]),
    ("character", "strength", [0, 99], [100]),
    ("character", "luck_modifier", [-99, 99], [-100, 100]),
    ("character", "exhaustion", ["light"], ["sleepy"]),
    ("character", "skills", [{}, {"שחייה": 10}], [[], {"a": 1, "b": 11}, {"a": -1}, {"a": "3"}, {"a": None}]),
    (
        "character",
        "free_fields",
        [[{"name": "a", "value": ""}] * 50],
        [{}, [{"name": "a"}] * 51, ["a"], [{}]],
    ),
    (
        "character",
        "counters",
        [[counter(-99_999_999), counter(99_999_999)]],
        [[counter(0)] * 51, [counter(0), counter(10**8)], [counter("1")], [{"name": "a"}], [{"value": 1}]],
    ),
    ("condition", "effects", [[], [{"value": -99}] * 20], [{}, [{"value": 1}] * 21, [{"value": 100}], [{}]]),
    ("condition", "rounds", [None, 1, 999], [0, 1000]),
    ("item", "armour", [-99], [100]),
    ("effect", "value", [99], [-100]),
    ("creature", "tier", ["routine"], ["huge"]),
    ("encounter", "party_members", [None, [{}, {"count": 1000}]], [{}, [{"count": 0}], [{"count": 1}] * 201]),
    ("encounter", "foes_terrain_percent", [0, 10, 50], [9, 51]),
    ("foe", "count", [1, 1000], [0, 1001]),
    ("adventure", "status", ["ready"], ["lost"]),
    (
        "check",
        "attributes",
        [["luck", "wisdom"]],
        [[], ["charm"], ["luck"] * 2, ["luck", "wisdom", "fitness"]],
    ),
    ("check", "skill", ["swimming"], [""]),
    ("check", "dice_sides", [2, 100], [1, 101]),
]


@pytest.fixture
def rows(table, book_items):
    item = next(item for item in book_items.values() if item.effects)
    encounter = create_encounter(table.gm, foes=[{"tier": "rabble"}])
    adventure = adventures.create_adventure(table.gm)
    check = rules.Check("skill_check", ["dexterity"], "athletics")
    return {
        "campaign": table.campaign,
        "member": table.player,
        "character": table.kariol,
        "condition": characters.add_book_condition(table.gm, table.kariol, "curse"),
        "item": item,
        "effect": item.effect_rows.first(),
        "creature": Creature.objects.create(name="Rat", tier="rabble"),
        "encounter": encounter,
        "foe": encounter.foes.get(),
        "adventure": adventure,
        "scene": adventures.add_scene(table.gm, adventure),
        "check": adventures.create_check(table.gm, check=check, dice=rules.Dice(3, 12)),
    }


def refusing(write):
    """The name of the constraint that refuses it, if one does. Nothing is kept."""
    try:
        with transaction.atomic():
            write()
            connection.check_constraints()
            transaction.set_rollback(True)
    except IntegrityError as error:
        return error.__cause__.diag.constraint_name
    return None


def test_each_column_takes_its_range_and_no_more(rows):
    def storing(row, column, value):
        return refusing(lambda: type(row).objects.filter(pk=row.pk).update(**{column: value}))

    for name, column, good, bad in COLUMNS:
        row = rows[name]
        expected = [None] * len(good) + [f"{row._meta.db_table}_{column}"] * len(bad)
        assert [storing(row, column, value) for value in [*good, *bad]] == expected, (name, column)


def test_a_campaign_keeps_a_gm_until_it_is_deleted(table):
    gm, player = (Member.objects.filter(pk=member.pk) for member in (table.gm, table.player))
    assert refusing(gm.delete) == "campaigns_keep_a_gm"
    assert refusing(lambda: gm.update(role=PLAYER)) == "campaigns_keep_a_gm"
    assert refusing(lambda: (gm.delete(), player.update(role=GM))) is None
    assert refusing(table.campaign.delete) is None


@pytest.mark.django_db
def test_the_database_has_every_constraint_that_a_field_gives():
    with connection.cursor() as cursor:
        cursor.execute("SELECT conname FROM pg_constraint UNION SELECT indexname FROM pg_indexes")
        stored = {name for (name,) in cursor}
    given = {it.name for model in apps.get_models() for it in model._meta.constraints}
    assert "encounters_foe_count" in given
    assert given - stored == set()
