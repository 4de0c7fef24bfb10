"""A campaign with secrets, and its twin that never had them, are the same to a player."""

import re

from campaign.adventures.services import add_scene, create_adventure
from campaign.catalogues.services import change_entry, create_entry
from campaign.characters.services import give
from campaign.characters.sheets import DESCRIPTION_LENGTH
from campaign.core.markdown import render
from campaign.creatures.models import Creature
from campaign.evenings.services.evenings import change_evening
from campaign.evenings.services.notes import add_note
from campaign.items.models import Item
from campaign.journal.showing import show_page, show_text
from campaign.table.models import Stage
from tests.conftest import api_as, pages_as
from tests.texts.kit import found, page, patch, rename

FRONT = "---\nkiller: miller\n---\n"
ASIDE = " %% The miller of [[Town]] did it. " + "Truly. " * 60 + "%% <!-- miller -->"


def test_secrets_and_comments_change_no_byte_of_what_a_player_gets(table):
    town = page(table, "Town", "Ask [[The miller|a man]] of [[Worm]], [[Pool]] and [[Inn]].", everyone=True)
    inn = page(table, "Inn", "In [[Town]], by a mill.", everyone=True)
    show_page(table.gm, inn)
    ring = create_entry(Item, table.gm, name="Ring", description="From [[Town]].")
    held = give(table.gm, table.kariol, ring)
    patch(table, table.gm, f"characters/{table.kariol.pk}/", notes="Owes a mill.")
    Stage.objects.create(campaign=table.campaign, shown_text="From an older release.")
    own = (
        api_as(table.player).post(table.api("journal/"), {"name": "Mine", "text": "Hm."}, format="json").data
    )

    refs = [f"page-{town.pk}", f"page-{inn.pk}", f"page-{own['id']}", f"character-{table.kariol.pk}"]
    queries = [
        f"{it}/?q={q}" for it in ("search", "link-suggestions") for q in ("", "mill", "town", "wor", "inn")
    ]
    shared = [*queries, *(f"journal/{it}/" for it in (town.pk, inn.pk, own["id"])), "journal/", "table/"]
    shared += [f"characters/{table.kariol.pk}/", *(f"texts/{it}/versions/" for it in refs)]
    addresses = [*map(table.page, shared), *map(table.api, shared), table.api("showings/")]
    addresses += [table.api(f"texts/{it}/links/") for it in (*refs, f"item-{held.pk}")]
    addresses.append(table.api(f"characters/{table.kariol.pk}/inventory/"))
    client = pages_as(table.player)

    def everything():
        answers = {it: client.get(it) for it in addresses}
        assert {it.status_code for it in answers.values()} == {200}
        keys = r'name="(csrfmiddlewaretoken|idempotency_key)" value="[^"]*"'
        return {address: re.sub(keys, "", it.text) for address, it in answers.items()}

    twin = everything()
    assert "miller" not in twin[table.page(f"journal/{town.pk}/")]

    miller = page(table, "The miller", "Lives in [[Town]].")
    page(table, "Inn", "The real one, in [[Town]].")
    for _ in range(50):
        page(table, "Mill", "Town")
    create_entry(Creature, table.gm, name="Worm", tier="epic", notes="Under [[Town]]")
    add_scene(table.gm, create_adventure(table.gm), name="Pool", read_aloud="[[Inn]] by the mill")
    give(table.gm, table.noa, create_entry(Item, table.gm, name="Millstone", description="[[Town]]"))
    rename(table, miller, "The thief")
    for row in (town, inn):
        patch(table, table.gm, f"journal/{row.pk}/", text=FRONT + row.text + ASIDE, gm_notes="[[Mine]] worm")
    patch(table, table.gm, f"journal/{own['id']}/", text="Hm." + ASIDE)
    patch(table, table.gm, f"characters/{table.kariol.pk}/", notes=FRONT + "Owes a mill." + ASIDE)
    change_entry(table.gm, ring, {"description": FRONT + ASIDE + ring.description})
    Stage.objects.update(shown_text="From an older release." + ASIDE)

    for address, answer in everything().items():
        assert answer == twin[address], address
    table.kariol.refresh_from_db()
    assert table.kariol.gm_notes.startswith("killer: miller\n\nThe miller of")


def test_a_player_keeps_their_own_comments_and_gets_none_of_the_gms(table):
    sheet = f"characters/{table.kariol.pk}/"
    assert patch(table, table.player, sheet, notes="a %% mine %%")["notes"] == "a %% mine %%"
    assert patch(table, table.gm, sheet, notes="b %% mine %%")["notes"] == "b %% mine %%"
    typed = pages_as(table.gm).post(
        table.page(sheet), {"notes": "b %% mine %% %% sec"}, headers={"HX-Request": "true"}
    )
    assert "Put it in the GM" in typed.text
    assert api_as(table.player).get(table.api(sheet)).data["notes"] == "b %% mine %%"


def test_the_name_behind_a_links_words_reaches_no_player(table):
    written = "Ask [[The vampire|a man]] at [[Inn|the house]]."
    town, inn = page(table, "Town", written, everyone=True), page(table, "Inn", "", everyone=True)
    show_text(table.gm, written)
    add_note(table.gm, text=written, shared=True)
    change_evening(table.gm, table.campaign.evenings.get(), {"recap": written})
    fields = [{"name": "Maker", "value": written, "for_players": True}]
    # The second's excerpt on the sheet ends inside the link.
    for name, start in (("Ring", ""), ("Cup", "x" * (DESCRIPTION_LENGTH - len("Ask [[The vampire|a")))):
        item = create_entry(Item, table.gm, name=name, description=start + written, free_fields=fields)
        give(table.gm, table.kariol, item)
    give(table.gm, None, item)
    sheet = f"characters/{table.kariol.pk}/"
    both = [f"journal/{town.pk}/", "table/", "evenings/", sheet, "search/?q=man"]
    only_api = ["journal/", "stash/", f"{sheet}inventory/", f"texts/page-{town.pk}/links/"]
    exported = api_as(table.player).get(table.api(f"{sheet}export/")).getvalue().decode()
    assert ('"description": "Ask [[a man]]' in exported, "vampire" in exported) == (True, False)
    assert not found(table, table.player, "vampire")
    assert "vampire" not in render(written + "[" * 20_000)
    for address in (*map(table.page, [*both, "", "party/"]), *map(table.api, both + only_api)):
        answer = pages_as(table.player).get(address)
        assert (answer.status_code, "vampire" in answer.text) == (200, False), address
    player = api_as(table.player)
    assert player.get(table.api(f"journal/{town.pk}/")).data["text"] == "Ask [[a man]] at [[the house]]."
    led = player.get(table.api(f"texts/page-{town.pk}/links/")).data["links"]
    assert [(it["name"], it["to"] and it["to"]["id"]) for it in led] == [
        ("a man", None),
        ("the house", inn.pk),
    ]
    assert api_as(table.gm).get(table.api(f"journal/{town.pk}/")).data["text"] == written
