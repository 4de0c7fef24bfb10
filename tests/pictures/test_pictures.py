"""Putting pictures on things, who then sees them, and taking them away."""

import base64
import json
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone
from rest_framework.test import APIClient

from campaign.accounts.services import make_token
from campaign.adventures.services import add_scene, create_adventure
from campaign.adventures.services.copies import copy_adventure
from campaign.campaigns import history
from campaign.campaigns.models import Campaign, Change
from campaign.campaigns.services import create_campaign
from campaign.catalogues.services import change_entry, copy_entry, create_entry
from campaign.characters.services import change_character, create_character, give
from campaign.creatures.models import Creature
from campaign.hosting import loose_pictures
from campaign.items.models import Item
from campaign.journal.services import change_page, create_page
from campaign.live.hub import CHANGED
from campaign.pictures.models import Picture, Rendition, Size
from campaign.pictures.services import delete_picture
from tests.conftest import api_as, pages_as
from tests.live.test_who_is_told import stream_of
from tests.pictures.files import new_picture, plain, upload
from tests.table.test_secrets import VARYING

SCRIPT = {"X-Page-Form": "1"}


def add(table, member, on, *contents):
    files = [upload(it) for it in contents or [plain()]]
    return pages_as(member).post(table.page("pictures/add/"), {"on": on, "file": files}, headers=SCRIPT)


def sees(member, picture):
    """At each of its addresses, and in the list."""
    client, root = pages_as(member), f"/api/v1/campaigns/{picture.campaign_id}/pictures/"
    urls = [f"{picture.get_absolute_url()}?size=small", f"{root}{picture.pk}/", f"{root}{picture.pk}/file/"]
    [seen] = {client.get(it).status_code != 404 for it in urls} | {str(picture.pk) in client.get(root).text}
    return seen


def furnished(gm, character):
    """A picture on each kind of thing."""
    item = create_entry(Item, gm, name="Ring", picture=new_picture(gm, "gold"))
    scene = add_scene(
        gm, create_adventure(gm), name="Cave", pictures=[new_picture(gm, "blue")], treasure=[item]
    )
    page = create_page(gm, name="Map", pictures=[*scene.pictures.all(), new_picture(gm, "tan")])
    creature = create_entry(Creature, gm, name="Wolf", tier="routine", picture=new_picture(gm, "grey"))
    change_character(gm, character, {"picture": new_picture(gm)})
    return item, scene, page, creature


def test_a_picture_is_as_secret_as_what_it_is_on(table):
    gm, player, other = table.gm, table.player, table.other_player
    item, scene, page, creature = furnished(gm, table.kariol)
    stranger = create_character(gm, name="Stranger", picture=new_picture(gm))
    chart = scene.pictures.get()
    for it in (item.picture, chart, creature.picture, stranger.picture):
        assert (sees(gm, it), sees(player, it)) == (True, False)
    assert [sees(it, table.kariol.picture) for it in (player, other, table.outsider)] == [True, True, False]

    held = give(gm, table.kariol, item, identified=False)
    assert not sees(player, item.picture)
    history.change(gm, held, {"identified": True})
    assert (sees(player, item.picture), sees(other, item.picture)) == (True, False)

    change_page(gm, page, {"characters": [table.kariol]})
    assert (sees(player, chart), sees(other, chart)) == (True, False)
    assert pages_as(gm).get(f"/as/{other.pk}{chart.get_absolute_url()}").status_code == 404

    # A browser that has kept it must ask again.
    first = pages_as(player).get(chart.get_absolute_url())
    assert (first["Content-Type"], first["Cache-Control"]) == ("image/jpeg", "private, no-cache")
    again = pages_as(player, **{"If-None-Match": first["ETag"]})
    assert again.get(chart.get_absolute_url()).status_code == 304
    change_page(gm, page, {"characters": []})
    assert again.get(chart.get_absolute_url()).status_code == 404


def test_a_player_receives_the_same_from_twin_campaigns_that_differ_in_secret_pictures(table):
    gm, kariol, client = table.gm, table.kariol, api_as(table.player)
    charm = create_entry(Item, gm, name="Charm", appearance="A pebble")
    give(gm, kariol, charm, identified=False)
    shown = create_page(gm, name="Town", everyone=True, pictures=[new_picture(gm)])
    letter = create_page(gm, name="Letter", characters=[table.noa])
    sheet, secret_id = f"characters/{kariol.pk}/", 77
    paths = ["", sheet, "journal/", f"journal/{shown.pk}/", "table/", "pictures/", f"pictures/{secret_id}/"]

    @contextmanager
    def overheard(events):
        def hear(execute, sql, params, *others):
            if "pg_notify" in sql:
                stream = stream_of(table.player)
                stream.hear(set(params[1].split()[1:]))
                events.extend(["an event"] * (stream.waiting == CHANGED))
            return execute(sql, params, *others)

        with connection.execute_wrapper(hear):
            yield

    def received(secrets):
        got = []
        with transaction.atomic(), overheard(got):
            if secrets:
                secret = new_picture(gm, "green", pk=secret_id)
                change_entry(gm, charm, {"picture": secret})
                assert add(table, gm, f"journal:{letter.pk}").status_code == 204
                delete_picture(gm, letter.pictures.get(), even_in_use=True)
            answers = [client.get(address(it)) for it in paths for address in (table.page, table.api)]
            answers += [
                client.patch(table.api(sheet), {"picture": secret_id}),
                client.post(table.api("journal/"), {"name": "Mine", "pictures": [secret_id]}),
                client.delete(table.api(f"pictures/{secret_id}/")),
            ]
            transaction.set_rollback(True)
        return got + [(it.status_code, VARYING.sub("", it.text)) for it in answers]

    assert received(secrets=True) == received(secrets=False)


def test_a_page_adds_replaces_and_removes(table):
    page, mine = create_page(table.gm, name="Map", everyone=True), f"characters:{table.kariol.pk}"
    for _twice in range(2):
        assert add(table, table.gm, f"journal:{page.pk}", plain(), plain(size=(5, 5))).status_code == 204
    assert [it.width for it in page.pictures.all()] == [8, 5]
    assert "SVG" in add(table, table.gm, f"journal:{page.pk}", plain("blue"), b"<svg/>").text
    for refused in (f"journal:{page.pk}", f"characters:{table.noa.pk}", "pictures:1", "journal:1", ""):
        assert add(table, table.player, refused).status_code == 404
    assert Picture.objects.count() == 2

    for width in (3, 4):
        add(table, table.player, mine, plain(size=(width, 1)))
    client, change = pages_as(table.player), Change.objects.latest("edits")
    assert "Edited: Picture" in client.get(table.page("changes/"), headers={"Accept-Language": "en"}).text
    assert client.post(table.api(f"changes/{change.pk}/undo/")).status_code < 300
    table.kariol.refresh_from_db()
    assert table.kariol.picture.width == 3
    client.post(table.page(f"pictures/{table.kariol.picture_id}/take-off/"), {"on": mine})
    assert client.get(table.api(f"characters/{table.kariol.pk}/")).json()["picture"] is None


def test_a_program_uploads_attaches_and_fetches_by_token(table):
    client = APIClient(headers={"Authorization": f"Token {make_token(table.player.user, 'bot')[1]}"})
    made = client.post(table.api("pictures/"), {"file": upload()}, format="multipart").json()
    assert client.get(made["url"], headers={"Accept": "image/*"}).content.startswith(b"\xff\xd8")
    assert api_as(table.other_player).get(made["url"]).status_code == 404
    page = client.post(table.api("journal/"), {"name": "Us", "everyone": True, "pictures": [made["id"]]})
    assert page.json()["pictures"] == [made["id"]]
    assert api_as(table.other_player).get(made["url"]).status_code == 200
    assert api_as(table.other_player).delete(table.api(f"pictures/{made['id']}/")).status_code == 403
    refused = client.post(table.api("pictures/"), {"file": upload(b"hello")}, format="multipart")
    assert (refused.status_code, list(refused.json())) == (400, ["file"])


@pytest.mark.parametrize(("setting", "whose"), [("CAMPAIGN", "A campaign"), ("ACCOUNT", "An account")])
def test_a_host_sets_the_quotas(table, settings, setting, whose):
    setattr(settings, f"{setting}_PICTURES_MB", 1)
    Picture.objects.filter(pk=new_picture(table.gm).pk).update(stored_bytes=2**20 - 10)
    client = api_as(table.gm, **{"Accept-Language": "en"})
    [message] = client.post(table.api("pictures/"), {"file": upload()}, format="multipart").json()["file"]
    assert (message.startswith(whose), "1 MB" in message, Picture.objects.count()) == (True, True, 1)
    assert add(table, table.player, f"characters:{table.kariol.pk}").status_code == (
        204 if setting == "ACCOUNT" else 400
    )


def test_deleting_one_that_is_in_use_says_where_first(table):
    _item, scene, page, _creature = furnished(table.gm, table.kariol)
    client, path = api_as(table.gm), f"pictures/{scene.pictures.get().pk}/"
    for answer in (client.get(table.page(f"{path}delete/")), client.delete(table.api(path))):
        assert ("Cave" in answer.text, "Map" in answer.text) == (True, True)
    pages_as(table.gm).post(table.page(f"{path}delete/"))
    assert page.pictures.count() == 2
    assert client.delete(table.api(f"{path}?in_use=true")).status_code == 204
    assert (page.pictures.count(), scene.pictures.count()) == (1, 0)


def test_one_that_is_on_nothing_goes_after_a_day(table):
    furnished(table.gm, table.kariol)
    used, (loose, used_again) = set(Picture.objects.all()), (new_picture(table.gm) for _ in range(2))
    loose_pictures.clear_away(connection.connection)
    assert set(Picture.objects.exclude(loose_since=None)) == {loose, used_again}
    Picture.objects.exclude(loose_since=None).update(loose_since=timezone.now() - timedelta(hours=25))
    change_character(table.gm, table.noa, {"picture": used_again})
    loose_pictures.clear_away(connection.connection)
    assert set(Picture.objects.all()) == used | {used_again}
    assert Rendition.objects.count() == len(Size) * (len(used) + 1)


def test_a_copy_shares_its_pictures_and_another_campaign_gets_its_own(table):
    item, scene, _page, _creature = furnished(table.gm, table.kariol)
    assert copy_entry(table.gm, item).picture == item.picture
    elsewhere = create_campaign(table.gm.user, "Elsewhere")
    copy = copy_adventure(elsewhere, scene.adventure).scenes.get()
    digests = [scene.pictures.get().digest, item.picture.digest]
    theirs = [copy.pictures.get(), copy.treasure.get().item.picture]
    assert [(it.campaign, it.digest) for it in theirs] == [(elsewhere.campaign, it) for it in digests]


def test_pictures_go_whole_through_export_and_import_on_the_page(table):
    furnished(table.gm, table.kariol)
    client = pages_as(table.gm, **{"Accept-Language": "en"})

    def held(campaign):
        rows = [campaign.items.get(), campaign.creatures.get(), campaign.characters.get(name="Kariol")]
        pictures = [it.picture for it in rows] + list(campaign.pages.get().pictures.all())
        pictures += campaign.adventures.get().scenes.get().pictures.all()
        return [client.get(it.get_absolute_url()).content for it in pictures]

    content = client.get(table.page("export/")).getvalue()
    assert client.post("/import/", {"file": upload(content)}).status_code == 302
    assert held(Campaign.objects.latest("pk")) == held(table.campaign)

    document = json.loads(content)
    document["pictures"][2]["content"] = base64.b64encode(b"<svg/>").decode()
    refusal = client.post("/import/", {"file": upload(json.dumps(document).encode())}).text
    assert ("pictures[2]" in refusal, "SVG" in refusal, Picture.objects.count()) == (True, True, 10)
