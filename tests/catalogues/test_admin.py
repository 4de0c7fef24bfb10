import pytest

from campaign.characters.services import give
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.items.models import Item
from tests.pages import form_values, keep, problems, read, text

ITEMS, CREATURES, CATALOGUES = (
    "/admin/items/item/",
    "/admin/creatures/creature/",
    "/admin/catalogues/catalogue/",
)


def act(client, url, action, *rows, **values):
    return client.post(url, {"action": action, "_selected_action": [row.pk for row in rows], **values})


def test_an_editor_has_the_catalogues_and_nothing_else(editor):
    apps = editor.get("/admin/").context["app_list"]
    assert {model["admin_url"] for app in apps for model in app["models"]} == {ITEMS, CREATURES, CATALOGUES}
    assert {editor.get(url).status_code for url in ("/admin/accounts/user/", "/admin/auth/group/")} == {403}


def test_an_editor_sees_how_many_use_an_entry_and_never_who(editor, table, desert):
    cloak = desert.items.get()
    desert.campaigns.add(table.campaign)
    for character in (table.kariol, table.kariol, table.noa):
        give(table.gm, character, cloak)
    assert read(editor.get(ITEMS, {"catalogue": desert.pk})).one(class_="field-sheets").text == "2"
    assert "Sheets: 2" in read(editor.get(f"{ITEMS}{cloak.pk}/change/")).one(data_in_use=True).text
    assert read(editor.get(CATALOGUES)).one(class_="field-campaign_count").text == "1"
    for listing, row in ((ITEMS, cloak), (CATALOGUES, desert)):
        for page in ("", f"{row.pk}/change/", f"{row.pk}/delete/", f"{row.pk}/history/"):
            shown = text(editor.get(listing + page))
            assert not [name for name in ("Moss Cave", "Kariol", "Noa") if name in shown]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "+1 to all rolls +1 to armour"), ("he", "+1 לדירוג השריון")]
)
def test_the_list_gives_effects_in_plain_words(editor, book_items, language, words):
    assert words in text(editor.get(ITEMS, headers={"Accept-Language": language}))


def test_a_duplicate_has_the_effects_of_its_original(editor, book_items):
    ring = book_items["Athletics ring"]
    act(editor, ITEMS, "duplicate", ring)
    copy = Item.objects.get(name_en="Athletics ring (copy)")
    assert (copy.effects, copy.campaign) == (ring.effects, None)


def test_retiring_and_offering_again_are_in_the_history(editor, book_items):
    ring = book_items["Athletics ring"]
    for action, retired in (("retire", True), ("restore", False)):
        act(editor, ITEMS, action, ring)
        assert Item.objects.get(pk=ring.pk).retired is retired
    assert text(editor.get(f"{ITEMS}{ring.pk}/history/")).count("editor Changed retired.") == 2


def test_editing_together_changes_only_what_was_filled_in(editor, desert):
    rat = Creature.objects.create(name="Rat", tier="rabble", ranged=True)
    untouched = Creature.objects.create(name="Bat", tier="rabble")
    asked = act(editor, CREATURES, "edit_together", rat, desert.creatures.get())
    typed = {"tier": "deadly", "added_tags": "cave, SAND", "removed_tags": "Night", "apply": "yes"}
    editor.post(CREATURES, form_values(asked, "added_tags") | typed)
    assert {it.name: (it.tier, it.ranged, it.tags, it.catalogue) for it in Creature.objects.all()} == {
        "Rat": ("deadly", True, ["cave", "SAND"], None),
        "Scorpion": ("deadly", False, ["sand", "cave"], desert),
        untouched.name: ("rabble", False, [], None),
    }


def test_editing_together_moves_a_whole_filtered_list(editor, book_items, desert):
    url = f"{ITEMS}?catalogue=general&q=ring"
    asked = act(editor, url, "edit_together", book_items["Athletics ring"], select_across=1)
    editor.post(url, form_values(asked, "armour") | {"catalogue": desert.pk, "armour": "0", "apply": "yes"})
    assert desert.items.filter(name_en__endswith=" ring").count() == 3
    assert Item.objects.get(name_en="Silvered necklace").catalogue is None


def test_a_catalogue_is_published_and_withdrawn(editor, desert):
    for action, published in (("withdraw", False), ("publish", True)):
        act(editor, CATALOGUES, action, desert)
        desert.refresh_from_db()
        assert desert.published is published


def test_deleting_a_creature_says_first_how_many_encounters_have_it(editor, table, desert):
    scorpion = desert.creatures.get()
    create_encounter(table.gm, foes=[{"creature": scorpion.pk, "tier": "routine"}] * 2)
    for asked in (
        lambda: editor.get(f"{CREATURES}{scorpion.pk}/delete/"),
        lambda: act(editor, CREATURES, "delete_selected", scorpion),
    ):
        assert "In use. Encounters that have it keep it as it was: 1." in text(asked())
    done = editor.post(f"{CREATURES}{scorpion.pk}/delete/", {"post": "yes"}, follow=True)
    assert "In use" not in text(done)
    assert not desert.creatures.exists()


def test_a_text_stored_over_the_limit_stays_but_cannot_grow(editor):
    rat = Creature.objects.create(name="Rat", tier="rabble", notes="a" * 30_000)
    url = f"{CREATURES}{rat.pk}/change/"
    sent = form_values(editor.get(url), "notes")
    assert editor.post(url, sent | {"name": "Old rat"}).status_code == 302
    assert editor.post(url, sent | {"notes": "a" * 30_001}).status_code == 200
    assert editor.post(f"{CREATURES}add/", sent).status_code == 200
    assert list(Creature.objects.values_list("name", "notes")) == [("Old rat", rat.notes)]


def test_two_editors_of_an_item_both_keep_their_work(editor, book_items, desert):
    ring = book_items["Athletics ring"]
    url = f"{ITEMS}{ring.pk}/change/"
    opened = form_values(editor.get(url), "seen")
    old = opened["description"]
    first = {"catalogue": desert.pk, "description": f"{old}\nOne", "effect_rows-0-value": 4}
    assert editor.post(url, opened | first).status_code == 302
    second = {"armour": 2, "description": f"{old}\nTwo", "effect_rows-0-hidden": "on"}
    assert editor.post(url, opened | second).status_code == 302
    ring = Item.objects.get(pk=ring.pk)
    assert (ring.catalogue, ring.armour, ring.description) == (desert, 2, f"{old}\nOne\nTwo".strip())
    assert (ring.effects[0].value, ring.effects[0].hidden) == (4, True)

    refused = editor.post(url, opened | {"name": "Band", "effect_rows-0-value": 5})
    assert "Your version 5 Their version 4" in problems(refused)
    assert editor.post(url, form_values(refused, "seen") | keep(refused, "mine")).status_code == 302
    ring = Item.objects.get(pk=ring.pk)
    assert (ring.name, ring.armour, ring.effects[0].value) == ("Band", 2, 5)
