from datetime import timedelta

import pytest
from django.db.models import F

from campaign.adventures.services import add_scene, create_adventure
from campaign.campaigns.happenings import Span, anyone
from campaign.core.text import plain
from campaign.journal import shown
from campaign.journal.models import Page, Showing
from campaign.journal.services import create_page
from campaign.table.models import Stage
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, read, text


@pytest.fixture
def tap(table):
    gm = pages_as(table.gm)
    return lambda path, **values: gm.post(table.page(path), values, headers=HTMX)


def on_phone(table, member):
    return read(pages_as(member).get(table.page("table/"))).one(id="revealed").text


def journal(table, member):
    return [it["text"] for it in api_as(member).get(table.api("journal/")).json()["results"]]


def test_a_letter_for_one_reaches_one_and_outlasts_the_next_text(table, tap):
    letter = create_page(table.gm, name="Letter", text="Come alone.", gm_notes="Forged")
    for _twice in range(2):
        assert tap(f"journal/{letter.pk}/show/", audience=table.kariol.pk).status_code == 204
    assert "Come alone." in on_phone(table, table.player)
    assert not on_phone(table, table.other_player)
    for said in ("Rain.", "Thunder."):
        tap("table/show/", shown_text=said, audience="everyone")
    phone = on_phone(table, table.player)
    assert ("Letter" in phone, "Rain" in phone, "Thunder" in phone) == (True, False, True)
    assert Showing.objects.count() == 3

    Showing.objects.update(raised_at=F("raised_at") - timedelta(days=14))
    assert not on_phone(table, table.player)
    assert journal(table, table.player) == ["Come alone.", "Rain.", "Thunder."]
    assert journal(table, table.other_player) == ["Rain.", "Thunder."]
    tab = text(pages_as(table.player).get(table.page(f"characters/{table.kariol.pk}/journal/")))
    assert tab.index("Thunder") < tab.index("Letter")

    def told(member):
        return [(plain(it.text), plain(it.secret)) for it in shown.tell(member, Span(Showing))]

    to_all = [("Shown: Rain.", ""), ("Shown: Thunder.", "")]
    assert told(table.gm) == [("Shown: Letter", "only to Kariol"), *to_all]
    assert told(table.player) == [("Shown to Kariol: Letter", ""), *to_all]
    assert told(table.other_player) == told(anyone(table.gm)) == to_all


def test_a_scenes_text_becomes_one_page_without_its_name_or_comments(table, tap):
    adventure = create_adventure(table.gm)
    scene = add_scene(table.gm, adventure, name="The ambush", read_aloud="%% Wait. %% A **quiet** road.")
    for who in (table.noa.pk, "everyone"):
        tap(f"table/scenes/{scene.pk}/show/", audience=who)
    assert list(Page.objects.values_list("name", "text")) == [("A quiet road.", "A **quiet** road.")]
    assert on_phone(table, table.other_player).count("quiet") == 1


def test_a_player_puts_a_showing_away_for_themselves_and_a_gm_for_all(table, tap):
    gm = api_as(table.gm)
    made = gm.post(table.api("showings/"), {"text": "A door"}).json()
    assert (made["everyone"], made["standing"]) == (True, True)
    pages_as(table.player).post(table.page(f"showings/{made['id']}/put-away/"))
    assert [bool(on_phone(table, it)) for it in (table.player, table.other_player)] == [False, True]
    assert gm.post(table.api("showings/"), {"page": made["page"]}).json() == made
    assert "A door" in on_phone(table, table.player)
    tap(f"showings/{made['id']}/put-away/")
    assert not on_phone(table, table.other_player)
    assert journal(table, table.other_player) == ["A door"]


def test_a_page_that_is_taken_back_leaves_the_phones(table, tap):
    page = create_page(table.gm, name="Letter")
    for who in (table.noa.pk, table.kariol.pk, "everyone"):
        tap(f"journal/{page.pk}/show/", audience=who)
    for who in ("everyone", table.noa.pk):
        tap(f"journal/{page.pk}/known/", forget=who)
    assert [plain(it.to) for it in shown.standing(table.gm)] == ["Kariol"]
    assert not on_phone(table, table.other_player)
    assert not list(shown.tell(table.other_player, Span(Showing)))


def test_a_wrong_showing_is_refused_and_reaches_nobody(table, tap):
    page, gm = create_page(table.gm, name="Letter"), api_as(table.gm)
    refused = [
        tap(f"journal/{page.pk}/show/"),
        tap(f"journal/{page.pk}/show/", audience=10**9),
        tap("table/show/", shown_text="%% Only a comment %%", audience="everyone"),
        gm.post(table.api("showings/"), {}),
        gm.post(table.api("showings/"), {"page": page.pk, "text": "Both"}),
        gm.post(table.api("showings/"), {"page": page.pk, "characters": [10**9]}),
    ]
    assert [it.status_code for it in refused] == [400] * 6
    assert api_as(table.player).post(table.api("showings/"), {"text": "Hi"}).status_code in (403, 404)
    assert journal(table, table.player) == []


def test_the_stages_text_works_as_it_did_before_the_journal(table):
    def shown_text(**changes):
        assert api_as(table.gm).patch(table.api("table/"), changes).status_code == 200
        return api_as(table.player).get(table.api("table/")).json()["shown_text"]

    Stage.objects.create(campaign=table.campaign, shown_text="From an old file")
    assert shown_text() == on_phone(table, table.player) == "From an old file"
    assert shown_text(shown_text="A **door**") == "A **door**"
    assert "old" not in on_phone(table, table.player)
    Showing.objects.update(raised_at=F("raised_at") - timedelta(days=14))
    assert shown_text(scene=None) == "A **door**"
    assert shown_text(shown_text="") == ""
    assert journal(table, table.player) == ["A **door**"]
    shown_text(shown_text="A slip")
    Page.objects.get(text="A slip").delete()
    assert shown_text() == ""
