import pytest

from campaign.catalogues.services import create_entry
from campaign.characters.services import give
from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests.conftest import pages_as
from tests.pages import HTMX, form_values, problems, rating, row, submit, text


@pytest.fixture
def ring(table):
    typed = (
        {"name": "Ring of doom", "appearance": "A copper ring", "description": "It hums."}
        | row("effects", 0, value="2+", rolls=["save"], tags=["acid"])
        | row("effects", 4, value="5-", hidden="on")
    )
    submit(pages_as(table.gm), table.page("items/new/"), typed)
    return table.campaign.items.get()


def test_a_cursed_ring_is_given_identified_revealed_and_taken(table, ring):
    gm, player, sheet = pages_as(table.gm), pages_as(table.player), table.kariol.get_absolute_url()

    def ratings():
        return rating(player.get(sheet, {"preset": "dodge_spit"})), rating(
            gm.get(sheet, {"preset": "dodge_spit"})
        )

    gm.post(f"{sheet}give/", {"item": ring.pk, "identified": "no"})
    held = f"{sheet}inventory/{table.kariol.inventory.get().pk}/"
    assert ratings() == (23, 20)
    assert "A copper ring" in text(player.get(sheet, {"preset": "dodge_spit"}))
    gm.post(held, {"identified": "yes"})
    assert ratings() == (25, 20)
    assert "It hums." in text(player.get(sheet, {"preset": "dodge_spit"}))
    gm.post(held, {"revealed": "yes"})
    assert ratings() == (20, 20)
    player.post(held, {"equipped": "no"})
    assert ratings() == (23, 23)
    gm.post(f"{held}take/")
    assert "No items yet" in text(player.get(sheet, {"preset": "dodge_spit"}))


def test_editing_an_item_changes_its_wearers_rating(table, ring):
    give(table.gm, table.kariol, ring)
    gm = pages_as(table.gm)
    submit(gm, f"{ring.get_absolute_url()}edit/", {"effects-0-value": "4"})
    assert rating(gm.get(table.kariol.get_absolute_url(), {"preset": "dodge_spit"})) == 22
    assert Item.objects.get(pk=ring.pk).cursed


def test_a_deleted_item_leaves_the_catalogue_and_stays_with_its_wearer(table, ring):
    give(table.gm, table.kariol, ring)
    gm, url = pages_as(table.gm), f"{ring.get_absolute_url()}delete/"
    assert "Kariol" in text(gm.get(url))
    assert "Ring of doom" not in text(gm.post(url, follow=True))
    assert rating(gm.get(table.kariol.get_absolute_url(), {"preset": "dodge_spit"})) == 20


@pytest.mark.parametrize("page", ["edit/", "delete/"])
def test_a_gm_cannot_change_the_sites_items(table, book_items, page):
    url = table.page(f"items/{book_items['Silvered necklace'].pk}/{page}")
    assert pages_as(table.gm).post(url, {"name": "Mine"}).status_code == 403


@pytest.mark.parametrize("typed", ["מַחֲרֹוזֶת", "SILVERED", "neck\0lace"])
def test_search_ignores_niqqud_and_case(table, typed):
    create_entry(Item, table.outsider, name="Silvered fork")
    found = text(pages_as(table.gm).get(table.page("items/"), {"q": typed}, headers=HTMX))
    assert "Silvered necklace" in found
    assert "fork" not in found
    assert "charm" not in found


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": "x" * 101}, "Name : Ensure this value has at most 100"),
        ({"description": "a\0b"}, "Description : Null"),
        ({"armour": "100"}, "Armour bonus : 100 is out of range"),
        (row("effects", 0, value="", rolls="save"), "Effects, row 1, Bonus or penalty"),
        ({f"effects-{place}-value": "1" for place in range(30)}, "Effects : There can be at most 20"),
    ],
)
def test_a_wrong_item_keeps_what_was_typed_and_is_not_made(table, typed, message):
    response = submit(pages_as(table.gm), table.page("items/new/"), {"name": "Ring"} | typed)
    assert message in problems(response)
    assert next(iter(typed.items())) in form_values(response, "seen").items()
    assert not table.campaign.items.exists()


def test_an_entrys_form_is_still_taken_at_the_entrys_own_address(table):
    for entry in (
        create_entry(Item, table.gm, name="A"),
        create_entry(Creature, table.gm, name="A", tier="epic"),
    ):
        url = entry.get_absolute_url()
        answer = pages_as(table.gm).post(url, {"name": "B"})
        assert (answer.status_code, answer.url) == (307, f"{url}edit/")
