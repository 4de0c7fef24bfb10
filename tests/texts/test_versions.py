from datetime import timedelta

from django.db.models import F

from campaign.adventures.services import create_adventure
from campaign.journal.services import change_page, delete_page
from campaign.texts.models import Version, Wording
from tests.conftest import api_as, pages_as
from tests.texts.kit import found, page, patch


def versions(table, member, ref):
    return api_as(member).get(table.api(f"texts/{ref}/versions/")).data["results"]


def texts(table, member, ref):
    return [it["text"] for it in versions(table, member, ref)]


def restore(table, member, version):
    return api_as(member).post(table.api(f"versions/{version['id']}/restore/")).status_code


def test_a_text_keeps_twenty_versions_and_a_restore_loses_nothing(table):
    row = page(table, "Mill", "v0")
    ref = f"page-{row.pk}"
    for number in range(1, 24):
        change_page(table.gm, row, {"text": f"v{number}"})
    assert texts(table, table.gm, ref) == [f"v{it}" for it in range(23, 2, -1)]
    assert restore(table, table.gm, versions(table, table.gm, ref)[-1]) == 200
    assert texts(table, table.gm, ref)[:2] == ["v3", "v23"]
    assert found(table, table.gm, "v3") == [("page", "Mill")]
    pk = row.pk
    delete_page(table.gm, row)
    assert not Version.objects.exists()
    assert not Wording.objects.filter(section="journal", row_id=pk).exists()


def test_autosaves_make_one_version_until_a_pause_or_a_loss(table):
    adventure = create_adventure(table.gm, gm_notes="Start")
    client, ref = pages_as(table.gm), f"adventure-{adventure.pk}"

    def typed(text):
        form = {"name": "A", "level": "normal", "status": "draft", "gm_notes": text}
        assert (
            client.post(adventure.get_absolute_url(), form, headers={"HX-Request": "true"}).status_code == 200
        )

    whole = "Start of a long evening"
    for end in range(6, len(whole) + 1):
        typed(whole[:end])
    assert texts(table, table.gm, ref) == [whole, "Start"]
    typed("x")
    typed("xy")
    Version.objects.update(at=F("at") - timedelta(minutes=6))
    typed("xyz")
    assert texts(table, table.gm, ref) == ["xyz", "xy", whole, "Start"]


def test_a_player_reads_only_what_they_wrote_or_wrote_over(table):
    row = page(table, "Letter", "The miller did it", gm_notes="one")
    ref, path = f"page-{row.pk}", f"journal/{row.pk}/"
    patch(table, table.gm, path, text="Someone did it %% he %%", gm_notes="two", everyone=True)
    assert texts(table, table.player, ref) == []
    change_page(table.gm, row := type(row).objects.get(pk=row.pk), {"author": table.player.user})
    assert texts(table, table.player, ref) == []
    patch(table, table.player, path, text="Who?")
    assert texts(table, table.player, ref) == ["Who?", "Someone did it"]
    assert texts(table, table.other_player, ref) == []
    own = versions(table, table.player, ref)
    for version in (it for it in versions(table, table.gm, ref) if it not in own):
        assert restore(table, table.player, version) == 404
    assert (restore(table, table.other_player, own[1]), restore(table, table.player, own[1])) == (404, 200)


def test_a_catalogues_import_is_found_and_keeps_the_notes_that_it_replaces(table):
    for notes in ("amber", "beryl", "coral"):
        body = {"text": f"Name,Tier,Notes\nWorm,epic,{notes}"}
        assert api_as(table.gm).post(table.api("creatures/import/"), body, format="json").status_code < 300
        assert found(table, table.gm, notes) == [("creature", "Worm")]
    ref = f"creature-{table.campaign.creatures.get().pk}"
    assert texts(table, table.gm, ref) == ["coral", "beryl", "amber"]
