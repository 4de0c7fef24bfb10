"""What the page's script gets for an ordinary form."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.conftest import pages_as
from tests.pages import HTMX, form_values, problems, text

SCRIPT = {"X-Page-Form": "1"}


def test_a_redirect_is_named_and_its_message_waits_for_the_page(table):
    client, url = pages_as(table.gm), table.page("settings/")
    form = form_values(client.get(url), "seen") | {"name": "New"}
    for _repeat in range(2):
        answer = client.post(url, form, headers={**SCRIPT, "Idempotency-Key": "k"})
        assert (answer.status_code, answer["HX-Redirect"], answer.get("Location")) == (204, url, None)
    assert text(client.get(url)).count("Saved.") == 1


def test_a_form_with_errors_is_a_whole_page(table):
    client, url = pages_as(table.gm), table.page("settings/")
    answer = client.post(url, form_values(client.get(url), "seen") | {"name": ""}, headers=SCRIPT)
    assert answer.status_code == 200
    assert b"<html" in answer.content
    assert problems(answer)


@pytest.mark.parametrize("headers", [SCRIPT, HTMX])
@pytest.mark.parametrize("lost_cookies", [False, True])
@pytest.mark.parametrize("url", ["/campaigns/new/", "/admin/auth/group/add/"])
def test_an_ended_sign_in_is_401(db, headers, lost_cookies, url):
    assert Client(enforce_csrf_checks=lost_cookies).post(url, headers=headers).status_code == 401


def test_refusals_are_plain_text_in_the_readers_language(table, settings):
    settings.SIGN_UP = "closed"
    headers = {**SCRIPT, "Accept-Language": "he"}
    stale = Client(enforce_csrf_checks=True, headers=headers)
    stale.force_login(table.gm.user)
    answers = [
        stale.post(table.page("settings/")),
        Client(headers=headers).post(reverse("sign-up")),
        pages_as(table.player, **headers).post(table.page("settings/")),
        Client(headers=headers).post(reverse("sign-in"), {"username": "x" * 3_000_000}),
    ]
    assert [it.status_code for it in answers] == [403, 403, 404, 413]
    for answer in answers:
        assert answer["Content-Type"].startswith("text/plain")
        assert "א" <= answer.content.decode()[0] <= "ת"
