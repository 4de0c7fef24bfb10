"""A body is received whole before its request takes a thread."""

import time
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaign.accounts.services import make_token
from campaign.adventures.services import add_scene, create_adventure
from campaign.campaigns.models import Campaign
from campaign.gateway import application, spools
from tests.conftest import pages_as
from tests.gateway.wire import headers_of
from tests.hosting.sites import wait_until
from tests.pages import HTMX, read

MB = 2**20
NEW = "/campaigns/new/"
CHUNKED = {"Transfer-Encoding": "chunked"}


def upload(size):
    return encode_multipart(BOUNDARY, {"name": "Big", "file": SimpleUploadedFile("big", bytes(size))})


def chunks(*pieces):
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (*pieces, b""))


def made(name):
    return Campaign.objects.filter(name=name).exists()


def test_a_scene_that_is_cut_short_is_untouched_and_can_be_sent_again(served, table):
    scene = add_scene(table.gm, create_adventure(table.gm), read_aloud="Moss", gm_notes="A trap")
    url, headers = scene.get_absolute_url(), headers_of(table.gm.user) | HTMX
    form = read(pages_as(table.gm).get(url)).values() | {"read_aloud": "Drip. " * 1000 + "Hush."}
    del form["csrfmiddlewaretoken"]
    body = urlencode(form, doseq=True).encode()
    cut = served.send("POST", url, headers, body[: len(body) // 4], len(body))
    served.wait_for(1)
    cut.close()
    served.wait_for(0)
    scene.refresh_from_db()
    assert (scene.read_aloud, scene.gm_notes) == ("Moss", "A trap")

    assert served.send("POST", url, headers, body).answer()[0] == 200
    scene.refresh_from_db()
    assert (scene.read_aloud, scene.gm_notes) == (form["read_aloud"], "A trap")


def test_stalled_bodies_hold_no_thread_and_are_served_once_whole(served, table):
    headers = headers_of(table.gm.user)
    stalled = [served.send("POST", NEW, headers, b"name=Sl", 9) for _ in range(20)]
    served.wait_for(20)
    assert served.is_well()
    stalled[0].socket.sendall(b"ow")
    assert stalled[0].answer()[0] == 302
    assert made("Slow")


def test_a_body_that_stops_is_refused_in_the_senders_language(served, table, monkeypatch):
    monkeypatch.setattr(application, "SENDER_PATIENCE", 0.05)
    headers = headers_of(table.gm.user) | {"Accept-Language": "he"}
    request = served.send("POST", NEW, headers, b"name=Sl", 9)
    status, text = request.answer()
    assert (status, request.response.headers["Connection"]) == (408, "close")
    assert "לא הגיעה בזמן" in text
    assert not made("Sl")


@pytest.mark.parametrize(("pace", "status"), [(1, 302), (10**6, 408)])
def test_a_body_may_take_long_only_if_it_keeps_up_the_pace(served, table, monkeypatch, pace, status):
    monkeypatch.setattr(application, "SENDER_PATIENCE", 1)
    monkeypatch.setattr(application, "SLOWEST_BYTES_A_SECOND", pace)
    request = served.send("POST", NEW, headers_of(table.gm.user), b"name=", 9)
    served.wait_for(1)
    for _ in range(4):
        time.sleep(0.4)
        if served.server.server_state.tasks:
            request.socket.sendall(b"a")
    assert request.answer()[0] == status


def test_a_chunked_form_is_read_whole(served, table):
    headers = headers_of(table.gm.user) | CHUNKED
    assert served.send("POST", NEW, headers, chunks(b"name=In ", b"pieces"), None).answer()[0] == 302
    assert made("In pieces")


def test_a_large_body_is_refused_before_any_of_it_is_sent(served, table, settings):
    def status(path, headers, size):
        return served.send("POST", path, headers, length=size, kind=MULTIPART_CONTENT).answer()[0]

    api, token = table.api("items/import/"), make_token(table.gm.user, "Bot")[1]
    assert status(NEW, headers_of(), 3 * MB) == 413
    assert status(NEW, headers_of(table.gm.user), settings.LARGEST_UPLOAD + 1) == 413
    assert status(api, {"Authorization": "Token forged"}, 3 * MB) == 401
    assert status(api, {"Authorization": f"Token {token}"}, settings.LARGEST_UPLOAD + 1) == 400


@pytest.mark.parametrize(
    ("signed_in", "size", "status"), [(False, 3 * MB, 413), (True, 3 * MB, 302), (True, 4 * MB, 413)]
)
def test_a_chunked_body_has_the_same_limits(served, table, settings, signed_in, size, status):
    settings.LARGEST_UPLOAD = 4 * MB
    headers = headers_of(table.gm.user if signed_in else None) | CHUNKED
    request = served.send("POST", NEW, headers, chunks(upload(size)), None, MULTIPART_CONTENT)
    assert (request.answer()[0], made("Big")) == (status, status == 302)


def test_with_no_room_an_upload_is_refused_and_pages_go_on(served, table, monkeypatch):
    monkeypatch.setattr(spools, "ROOM", 8 * MB)
    headers, body = headers_of(table.gm.user), upload(5 * MB)
    first = served.send("POST", NEW, headers, body[:-1], len(body), MULTIPART_CONTENT)
    wait_until(lambda: spools.Spool._taken == len(body) - 1)
    status, text = served.send("POST", NEW, headers, body, kind=MULTIPART_CONTENT).answer()
    assert (status, "no room" in text, made("Big")) == (503, True, False)
    assert served.is_well()
    first.close()
    served.wait_for(0)
    assert served.send("POST", NEW, headers, body, kind=MULTIPART_CONTENT).answer()[0] == 302
