"""Planning and applying, from the command and for a campaign."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from campaign.campaigns.content import sections
from campaign.catalogue_files import services
from campaign.catalogue_files.columns import CREATURES, ITEMS
from campaign.catalogue_files.scopes import Scope
from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import create_entry
from campaign.characters.services import give
from campaign.core.search import matching
from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests.catalogue_files.kit import FILES, FIVE_CREATURES, FIVE_ITEMS, example, gist, reading_of
from tests.conftest import pages_as
from tests.pages import rating

pytestmark = pytest.mark.django_db


def command(kind, file, *options):
    out = io.StringIO()
    call_command("import_catalogue", kind, str(FILES / file), *options, stdout=out, stderr=io.StringIO())
    return out.getvalue().strip()


def load(scope, content):
    return services.import_into(scope, reading_of(scope.kind, content))


@pytest.mark.parametrize(
    ("kind", "file", "right"),
    [("items", "items-he-excel.csv", FIVE_ITEMS), ("creatures", "creatures.csv", FIVE_CREATURES)],
)
def test_the_command_prints_the_rows_as_read(kind, file, right):
    assert gist(json.loads(command(kind, file, "--dry-run", "--json"))) == right


def test_a_dry_run_saves_nothing_and_a_second_import_changes_nothing():
    assert command("creatures", "creatures.csv", "--dry-run").startswith("5 new, 0 changed, 0 unchanged.")
    assert not Creature.objects.exists()
    assert command("creatures", "creatures.csv") == "5 new, 0 changed, 0 unchanged."
    assert command("creatures", "creatures.ods") == "0 new, 0 changed, 5 unchanged."
    assert list(Creature.objects.order_by("id").values_list("name", "tier", "ranged")) == FIVE_CREATURES
    assert matching(Creature.objects.all(), "forest").get().name == "Goblin archer"


def test_a_column_that_the_file_lacks_is_left_alone(book_items):
    assert command("items", "items-he.csv") == "2 new, 1 changed, 2 unchanged."
    charm = Item.objects.get(name_en="Rabbit's-foot charm")
    assert (charm.description, charm.appearance) == ("קטן, מרופט ושימושי", "כף פרוותית על שרוך")
    load(Scope(ITEMS), "Name,Armour\nקמע רגל ארנבת,")
    charm = Item.objects.get(pk=charm.pk)
    assert (charm.armour, [effect.value for effect in charm.effects]) == (0, [1])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["creatures-bad-tier.csv"], "Row 3, column “Tier”: “קטלנ”"),
        (["creatures-extra-cell.csv", "--json"], "Rows 2 and 3"),
        (["absent.csv"], "No such file"),
        (["creatures.csv", "--catalogue", "Sea"], "no catalogue named 'Sea'"),
    ],
)
def test_with_a_problem_the_command_fails_and_saves_nothing(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        command("creatures", *arguments)
    assert not Creature.objects.exists()


def test_each_catalogue_and_campaign_has_its_own_entries(table):
    sea = Catalogue.objects.create(name="Sea")
    command("creatures", "creatures.csv", "--catalogue", "Sea")
    for scope in (Scope(CREATURES), Scope(CREATURES, table.gm), Scope(CREATURES, table.outsider)):
        assert len(load(scope, example("creatures.csv")).new) == 5
    assert (sea.creatures.count(), table.campaign.creatures.count()) == (5, 5)


def test_a_changed_item_changes_on_its_wearer(table):
    give(table.gm, table.kariol, create_entry(Item, table.gm, name="Boots", effects=[{"value": 1}]))
    sheet = table.kariol.get_absolute_url()
    before = rating(pages_as(table.player).get(sheet, {"preset": "dodge_spit"}))
    plan = load(Scope(ITEMS, table.gm), "Name,Bonus,Applies to\nBoots,4,all rolls")
    assert [step.in_use for step in plan.changed] == [True]
    assert rating(pages_as(table.player).get(sheet, {"preset": "dodge_spit"})) == before + 3


def test_new_skills_and_tags_join_the_campaigns_lists(table):
    plan = load(Scope(ITEMS, table.gm), "Name,Bonus,Applies to\nA,1,Stealth: cold\nB,1,STEALTH: אש")
    table.campaign.refresh_from_db()
    warning = "Players will see these new names, but for those that only a hidden effect uses."
    assert plan.notes == ["New skills: Stealth.", "New tags: cold.", warning]
    assert (table.campaign.skills[-1], table.campaign.tags[-1]) == ("Stealth", "cold")


def test_a_file_cannot_take_a_campaign_past_its_limits(table, monkeypatch):
    skills = "Name,Bonus,Applies to\n" + "".join(f"A{n},1,craft{n}\n" for n in range(200))
    assert "at most 200 skills" in str(load(Scope(ITEMS, table.gm), skills).problems[0])
    monkeypatch.setattr(sections()[Creature].quota, "limit", 4)
    assert "at most 4" in str(load(Scope(CREATURES, table.gm), example("creatures.csv")).problems[0])
    assert not table.campaign.items.exists()
    assert not table.campaign.creatures.exists()


def test_an_import_that_stops_half_way_has_saved_nothing(monkeypatch):
    monkeypatch.setattr(services, "BATCH", 2)
    saved = []

    def failing(editor_id, entries):
        saved.append(Creature.objects.count())
        if len(saved) == 2:
            raise OSError

    monkeypatch.setattr(services, "log_added", failing)
    with pytest.raises(OSError):  # noqa: PT011
        services.import_into(Scope(CREATURES), reading_of(CREATURES, example("creatures.csv")), editor_id=1)
    assert saved == [2, 4]
    assert not Creature.objects.exists()


def test_more_rows_cost_no_more_queries(table, django_assert_max_num_queries):
    for bonus in (1, 2):
        rows = "".join(f"Ring {n},{bonus},saves\n" for n in range(300))
        with django_assert_max_num_queries(30):
            assert load(Scope(ITEMS, table.gm), f"Name,Bonus,Applies to\n{rows}").size == 300


def test_a_change_to_a_bilingual_entry_shows_in_both_languages(table):
    create_entry(Item, table.gm, name="חבל", name_en="Rope", description="ארוך", description_en="Long")
    load(Scope(ITEMS, table.gm), "Name,Description\nחבל,קצר")
    rope = table.campaign.items.get()
    assert (rope.shown_name, rope.shown_description) == ("Rope", "קצר")
