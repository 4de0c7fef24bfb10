import logging
import re
from io import BytesIO, StringIO

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from campaign.campaigns import access
from campaign.campaigns.models import Invite
from campaign.campaigns.services import invite
from tests.pages import HTMX, read

pytestmark = pytest.mark.django_db
MB = 2**20


def fail(*arguments):
    raise RuntimeError("inner workings")


@pytest.fixture
def provoke(table, settings, monkeypatch):
    def provoke(status, **headers):
        client = Client(status == 403, raise_request_exception=False, headers=headers)
        if status == 429:
            settings.ANON_RATE = (0, 60)
            return client.get("/calculators/rating/")
        client.force_login(table.player.user)
        if status == 500:
            monkeypatch.setattr(access, "get_member_or_404", fail)
        return {
            400: lambda: client.get("/", headers={"Host": "elsewhere.example"}),
            403: lambda: client.post("/campaigns/new/", {"name": "New"}),
            404: lambda: client.get("/nothing/"),
            405: lambda: client.get("/preferences/"),
            413: lambda: client.post("/campaigns/new/", {"name": "x" * 3 * MB}),
            500: lambda: client.get(table.page()),
        }[status]()

    return provoke


@pytest.mark.parametrize("status", [400, 403, 404, 405, 413, 429, 500])
def test_an_error_is_a_styled_hebrew_page_and_for_htmx_a_message(provoke, status):
    response = provoke(status, accept_language="he")
    page = read(response)
    assert response.status_code == status
    assert page.all("link", rel="stylesheet")
    assert page.one("html").attrs["dir"] == "rtl"
    assert not re.search("[a-z]", page.one("main").text)

    fragment = provoke(status, accept_language="he", **HTMX)
    assert (fragment.status_code, fragment["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert fragment.text in page.one("main").text


def test_a_fault_in_the_api_is_json(table, client, monkeypatch):
    monkeypatch.setattr("campaign.api.base.get_member_or_404", fail)
    client.raise_request_exception = False
    client.force_login(table.gm.user)
    assert client.get(table.api()).json() == {
        "detail": "Something went wrong on the server. Please try again."
    }


@pytest.mark.parametrize(
    ("signed_in", "size", "status"), [(True, 40, 302), (True, 1001, 413), (False, 3, 413)]
)
def test_only_an_account_may_send_a_large_file(client, table, signed_in, size, status):
    if signed_in:
        client.force_login(table.gm.user)
    # Past the limit the length is only claimed, since nothing of the body may be read.
    sent, claimed = (size, {}) if status == 302 else (0, {"CONTENT_LENGTH": str(size * MB)})
    response = client.post("/preferences/", {"file": BytesIO(bytes(sent * MB))}, **claimed)
    assert response.status_code == status
    assert status == 302 or "2.5 MB, or 1,000 MB" in response.text


@pytest.fixture
def log():
    """What the site's own handler writes."""
    [handler] = [it for it in logging.root.handlers if it.name == "stderr"]
    written = StringIO()
    before = handler.setStream(written)
    yield written
    handler.setStream(before)


@pytest.mark.parametrize("path", ["/join/{}/", "/api/v1/invites/{}/accept/"])
def test_a_fault_is_logged_without_the_code_in_its_address(table, client, monkeypatch, log, path):
    code = invite(table.gm, "player").code
    monkeypatch.setattr(access, "open_invite", fail)
    client.raise_request_exception = False
    client.force_login(table.outsider.user)
    client.post(path.format(code))
    assert path.format("…") in log.getvalue()
    assert "inner workings" in log.getvalue()
    assert code not in log.getvalue()


def test_a_row_that_postgres_refused_is_not_logged(table, log):
    code = invite(table.gm, "player").code
    with pytest.raises(IntegrityError, match=code) as refused, transaction.atomic():
        Invite.objects.update(role="king")
    logging.getLogger("django.request").error("Failed", exc_info=refused.value)
    assert "campaigns_invite_role" in log.getvalue()
    assert code not in log.getvalue()
