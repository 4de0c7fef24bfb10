"""An invitation leads to an address that a phone can reach."""

import socket
from io import BytesIO

import ifaddr
import pytest
import segno

from campaign.campaigns.services import invite
from campaign.hosting import config
from campaign.hosting.management.commands.serve import Command
from tests.conftest import api_as, pages_as

LOCAL = {"Host": "localhost:8000"}


@pytest.fixture(autouse=True)
def _laptop(monkeypatch, settings):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.7", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.ALLOWED_HOSTS = ["*"]


def test_a_gm_on_localhost_hands_out_the_network_address(table, monkeypatch):
    monkeypatch.setenv(config.LISTENING_ON, "*")
    invitation = invite(table.gm, "player")
    link = f"http://192.168.1.20:8000/join/{invitation.code}/"
    gm = pages_as(table.gm, **LOCAL)
    assert link in gm.get(table.page("members/")).text
    assert api_as(table.gm, **LOCAL).get(table.api(f"invites/{invitation.pk}/")).json()["url"] == link

    expected = BytesIO()
    segno.make_qr(link, error="m").save(expected, kind="svg", light="white", omitsize=True)
    assert gm.get(table.page(f"invites/{invitation.pk}/qr/")).content == expected.getvalue()
    assert (
        "http://table.example/join/" in gm.get(table.page("members/"), headers={"Host": "table.example"}).text
    )


def test_a_link_that_no_phone_can_open_says_so(table):
    invite(table.gm, "player")
    page = pages_as(table.gm, **LOCAL).get(table.page("members/")).text
    assert "http://localhost:8000/join/" in page
    assert "These links work only on this computer" in page


@pytest.mark.parametrize(
    ("host", "advice"),
    [("0.0.0.0", "at http://192.168.1.20:80/ or http://10.0.0.7:80/"), ("127.0.0.1", "add --host 0.0.0.0")],
)
def test_the_server_says_how_phones_reach_it(host, advice):
    with socket.socket() as bound:
        bound.bind((host, 0))
        assert advice in Command().for_phones(bound, 80)
