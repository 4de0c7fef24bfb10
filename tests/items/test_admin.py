import pytest
from django.contrib.auth.models import Permission

from campaign.accounts.models import User
from campaign.catalogues.services import create_entry
from campaign.characters.services import give
from campaign.items.models import Item
from tests.conftest import pages_as
from tests.pages import form_values, rating, row, submit, text

ITEMS = "/admin/items/item/"


def listed(client, **query):
    return {item.name_en for item in client.get(ITEMS, query).context["cl"].result_list}


def test_a_new_site_holds_the_books_five_items(admin_client, book_items):
    rings = {f"{kind} ring" for kind in ("Acid-resistance", "Fire-resistance", "Athletics")}
    assert listed(admin_client) == {"Rabbit's-foot charm", "Silvered necklace", *rings}


def test_an_item_made_with_inline_effects_works_in_a_campaign(admin_client, table):
    effect = row("effect_rows", 0, value="3+", rolls=["save"], skills="אתלטיקה", tags="חומצה, Cold")
    submit(admin_client, f"{ITEMS}add/", {"name": "Boots"} | effect, "name")
    give(table.gm, table.kariol, Item.objects.get(name="Boots", campaign=None))
    assert rating(pages_as(table.player).get(table.kariol.get_absolute_url(), {"preset": "dodge_spit"})) == 26


@pytest.mark.parametrize("language", ["en", "he"])
def test_saving_an_item_untouched_keeps_its_effects(admin_client, book_items, language):
    admin_client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    ring = book_items["Acid-resistance ring"]
    before = ring.effects
    assert submit(admin_client, f"{ITEMS}{ring.pk}/change/", {}, "name").status_code == 302
    assert Item.objects.get(pk=ring.pk).effects == before


def test_a_wrong_effect_saves_no_item(admin_client):
    response = submit(admin_client, f"{ITEMS}add/", {"name": "Boots", "effect_rows-0-value": "100"}, "name")
    assert "100 is out of range" in text(response)
    assert not Item.objects.filter(name="Boots").exists()


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"q": "אַרְנֶבֶת"}, {"Rabbit's-foot charm"}),
        ({"applies": "fire"}, {"Fire-resistance ring"}),
        ({"cursed": "yes"}, set()),
    ],
)
def test_search_and_filters_narrow_the_list(admin_client, book_items, query, names):
    assert listed(admin_client, **query) == names


@pytest.mark.parametrize("url", [f"{ITEMS}?applies=%00", "/admin/creatures/creature/?tier__exact=%00"])
def test_a_damaged_filter_is_refused(admin_client, url):
    assert admin_client.get(url).status_code == 400


def test_a_campaigns_own_item_is_not_in_the_admin(admin_client, table):
    item = create_entry(Item, table.gm, name="Surprise", effects=[{"value": 1, "tags": ["Surprise"]}])
    for page in ("", f"{item.pk}/change/", f"{item.pk}/history/", f"{item.pk}/delete/"):
        assert "Surprise" not in admin_client.get(ITEMS + page, follow=True).content.decode()


def test_an_item_in_use_cannot_be_deleted_from_under_its_wearer(admin_client, table, book_items):
    held = give(table.gm, table.kariol, book_items["Silvered necklace"])
    assert admin_client.post(f"{ITEMS}{held.item_id}/delete/", {"post": "yes"}).status_code == 200
    assert table.kariol.inventory.get() == held


def test_an_item_takes_no_more_effects_than_a_campaigns_file_holds(admin_client):
    effects = {f"effect_rows-{place}-value": 1 for place in range(21)} | {"effect_rows-TOTAL_FORMS": 21}
    assert "at most 20" in text(submit(admin_client, f"{ITEMS}add/", {"name": "Boots"} | effects, "name"))
    assert not Item.objects.filter(name="Boots").exists()


def test_staff_who_may_change_items_change_their_effects_and_fields(client, book_items):
    staff = User.objects.create_user("staff", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename="change_item"))
    client.force_login(staff)
    ring, lore = book_items["Athletics ring"], {"name": "Lore", "value": "Old:\n\n" + "x" * 600}
    ring.write({"free_fields": [lore]})
    url = f"{ITEMS}{ring.pk}/change/"
    lines = form_values(client.get(url), "name")["free_fields_text"] + "\n* Type: Ring"
    submit(client, url, {"effect_rows-0-value": "4", "free_fields_text": lines}, "name")
    ring = Item.objects.get(pk=ring.pk)
    assert [effect.value for effect in ring.effects] == [4]
    assert ring.free_fields == [lore, {"name": "Type", "value": "Ring", "for_players": True}]
