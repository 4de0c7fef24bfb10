"""A reader may be as slow as it likes, and holds no thread."""

import http.client
import json

import pytest

from campaign.creatures.models import Creature
from campaign.gateway import responses, spools
from tests.gateway.wire import headers_of

NOTES = "מ" * 5_000


@pytest.fixture
def download(served, table):
    """Of 10 MB, which is more than the system's buffers take."""
    Creature.objects.bulk_create(
        Creature(campaign=table.campaign, name=f"Rat {it}", tier="rabble", notes=NOTES) for it in range(1000)
    )
    return lambda: served.send("GET", table.api("export/"), headers_of(table.gm.user)).head()


def test_paused_downloads_hold_no_thread_and_arrive_whole(served, download):
    paused = [download(), download()]
    assert served.is_well()
    served.wait_for(2)
    for response in paused:
        assert [it["notes"] for it in json.load(response)["creatures"]] == [NOTES] * 1000


def test_a_reader_who_never_comes_back_is_dropped_and_can_tell(served, download, monkeypatch):
    monkeypatch.setattr(responses, "READER_PATIENCE", 0.05)
    response = download()
    served.wait_for(0)
    assert spools.Spool._taken == 0
    with pytest.raises(http.client.IncompleteRead):
        response.read()


def test_a_download_with_no_room_breaks_off_and_frees_its_thread(served, download, monkeypatch):
    monkeypatch.setattr(spools, "ROOM", 0)
    response = download()
    assert served.is_well()
    with pytest.raises(http.client.IncompleteRead):
        response.read()
