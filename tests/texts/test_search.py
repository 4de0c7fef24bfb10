from django.apps import apps
from django.db.models.signals import post_migrate

from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.campaigns.content import sections
from campaign.catalogues.services import copy_entry, create_entry
from campaign.characters import gear
from campaign.core import db
from campaign.core.models import fields_of
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.items.models import Item
from campaign.table.services import fights
from campaign.texts.models import Wording
from rules import READY_MADE, Dice
from tests.conftest import api_as, pages_as
from tests.texts.kit import found, page, patch, search

# Copies of a text that is found where it was written.
UNSEARCHED = {"table.RollCall.on_failure", "table.Stage.shown_text"}


def test_every_long_text_is_declared():
    undeclared = {
        f"{model._meta.label}.{it.name}"
        for model, section in sections().items()
        for it in fields_of(model)
        if isinstance(it, db.TextField)
        and not (section.search and section.texts and it.name in section.texts.shared + section.texts.secret)
    }
    assert undeclared == UNSEARCHED


def test_every_word_is_found_with_its_line_and_again_after_an_upgrade(table):
    gm, long = table.gm, "Filler words here. " * 200
    adventure = create_adventure(gm, name="A", gm_notes=f"First\n{long}**amber** {long}\nLast")
    add_scene(gm, adventure, name="S", read_aloud="היא ב**מערה**", gm_notes="%% beryl %%")
    worm = create_entry(Creature, gm, name="W", tier="epic", notes="Fears coral")
    check = {"check": READY_MADE["dodge_spit"], "dice": Dice(3, 12)}
    create_check(gm, creature=worm, name="C", on_failure=f"{long}diamond", **check)
    copy_entry(gm, worm)
    create_encounter(gm, name="E", hint="emerald", way_out="flint", gm_notes="garnet")
    fights.end(gm, fights.start(gm, name="F"), outcome="won", notes="We promised jade")
    patch(table, table.player, f"characters/{table.kariol.pk}/", notes="onyx")
    where = {
        "ambe": ["adventure"],
        "במערה": ["scene"],
        "beryl": ["scene"],
        "coral fears": ["creature"] * 2,
        "diamond": ["check"] * 2,
        "emerald flint garnet": ["encounter"],
        "jade": ["fight"],
        "onyx": ["character"],
        "onyx jade": [],
    }

    def kinds():
        return {word: [kind for kind, _name in found(table, gm, word)] for word in where}

    assert kinds() == where
    line = search(table, gm, "amber")[0]["line"]
    assert "here. amber Filler" in line
    assert len(line) < 250
    assert "<mark>jade</mark>" in pages_as(gm).get(table.page("search/?q=JADE")).text
    assert "We promised jade" in pages_as(gm).get(search(table, gm, "jade")[0]["url"]).text

    Wording.objects.all().delete()
    config = apps.get_app_config("texts")
    post_migrate.send(config, app_config=config, verbosity=0, using="default", plan=["a migration"])
    assert kinds() == where


def test_names_come_first_and_the_rest_can_be_paged(table):
    page(table, "Moss")
    for number in range(55):
        page(table, f"P{number}", "moss")
    assert [it["name"] for it in search(table, table.gm, "moss")][:2] == ["Moss", "P54"]
    assert "kind=page" in pages_as(table.gm).get(table.page("search/?q=moss")).text
    first = api_as(table.gm).get(table.api("search/?q=moss&kind=page")).data
    rest = api_as(table.gm).get(first["next"]).data
    assert len({it["id"] for it in first["results"] + rest["results"]}) == 56
    assert rest["next"] is None


def test_a_word_of_any_length_is_searched_inside(table):
    page(table, "Blob", "x" * 5000 + "moss")
    assert (found(table, table.gm, "xmoss"), found(table, table.gm, "fern")) == ([("page", "Blob")], [])


def test_plain_gear_is_found_apart_from_the_magic_items(table):
    gear.give(table.gm, table.kariol, name="Rope")
    create_entry(Item, table.gm, name="Rope of climbing")
    gear.give(table.gm, None, name="Old rope")
    plain = [("gear", "Rope"), ("gear", "Old rope")]
    assert found(table, table.gm, "rope") == [("item", "Rope of climbing"), *plain]
    assert (found(table, table.player, "rope"), found(table, table.other_player, "rope")) == (
        plain,
        plain[1:],
    )
