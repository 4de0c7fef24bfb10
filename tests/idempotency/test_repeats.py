"""One press acts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from rest_framework.test import APIClient

from campaign.accounts import resets
from campaign.accounts.models import ApiToken, User
from campaign.accounts.services import make_token
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.idempotency.models import Receipt
from campaign.table.models import RollCall
from tests.conftest import PASSWORD, api_as, new_user, pages_as
from tests.pages import HTMX, form_values, read, text

KEY = {"Idempotency-Key": "one press"}
NEW_PASSWORD = "another long phrase"


def add(client, table, name="Dana", headers=KEY):
    return client.post(table.api("characters/"), {"name": name}, headers=headers)


def danas():
    return Character.objects.filter(name="Dana").count()


def test_a_repeat_gets_the_first_answer_and_writes_nothing(table):
    client = api_as(table.gm)
    first, second = add(client, table), add(client, table)
    assert (second.status_code, second.content) == (201, first.content)
    assert second["Content-Type"] == "application/json"
    assert [it.get("Idempotent-Replayed") for it in (first, second)] == [None, "true"]
    assert danas() == 1


def test_a_repeated_delete_is_not_told_that_nothing_is_there(table):
    client, url = api_as(table.gm), table.api(f"characters/{table.noa.pk}/")
    assert [client.delete(url, headers=KEY).status_code for _ in range(2)] == [204, 204]


def test_a_key_with_another_body_address_or_method_is_refused(table):
    client = api_as(table.gm)
    add(client, table)
    others = [
        add(client, table, "Gil"),
        client.post(table.api("adventures/"), {"name": "Dana"}, headers=KEY),
        client.patch(table.api("characters/"), {"name": "Dana"}, headers=KEY),
    ]
    assert [it.status_code for it in others] == [422] * 3
    assert "different request" in others[0].json()["detail"]
    assert not Character.objects.filter(name="Gil").exists()


def test_keys_are_each_accounts_own(table):
    assert add(api_as(table.gm), table).json()["id"] != add(api_as(table.player), table).json()["id"]


def test_a_refusal_does_not_use_up_its_key(table):
    client = api_as(table.gm)
    assert [add(client, table, name).status_code for name in ("x" * 500, "Dana")] == [400, 201]


def test_a_write_whose_receipt_fails_is_not_kept(table, monkeypatch):
    client = api_as(table.gm)
    client.raise_request_exception = False
    monkeypatch.setattr(Receipt, "save", lambda *args, **options: 1 / 0)
    assert add(client, table).status_code == 500
    assert danas() == 0


@pytest.mark.django_db(transaction=True)
def test_repeats_that_arrive_together_make_one_write():
    user, together = new_user("gm"), Barrier(4)
    token = make_token(user, "script")[1]

    def send(_):
        client = APIClient(headers={"Authorization": f"Token {token}", **KEY})
        together.wait()
        try:
            answer = client.post("/api/v1/campaigns/", {"name": "Once"})
        finally:
            connection.close()
        return answer.status_code, answer.content

    with ThreadPoolExecutor(4) as pool:
        [(status, _body)] = set(pool.map(send, range(4)))
    assert (status, Campaign.objects.count()) == (201, 1)


def test_a_revoked_token_gets_no_replay(table):
    client = APIClient(headers={"Authorization": f"Token {make_token(table.gm.user, 'script')[1]}"})
    assert add(client, table).content == add(client, table).content
    ApiToken.objects.all().delete()
    assert add(client, table).status_code == 401


def test_a_removed_member_gets_their_own_first_answer_and_nothing_newer(table):
    client = api_as(table.player)
    first = add(client, table)
    table.player.delete()
    Character.objects.filter(name="Dana").update(name="A secret")
    assert add(client, table).content == first.content
    assert add(client, table, headers={"Idempotency-Key": "new"}).status_code == 404


def test_a_double_click_on_a_one_tap_action_acts_once_and_two_taps_twice(table):
    Character.objects.filter(pk=table.kariol.pk).update(counters=[{"name": "Gold", "value": 0}])
    client = pages_as(table.gm, **HTMX)
    url = reverse("character-count", args=[table.campaign.pk, table.kariol.pk])
    tap = {"counter": "Gold", "step": "1", "idempotency_key": "the form's"}
    answers = [client.post(url, tap, headers={"Idempotency-Key": key}) for key in ("a", "a", "b", "", "")]
    assert {it.status_code for it in answers} == {204}
    table.kariol.refresh_from_db()
    assert table.kariol.counters[0]["value"] == 4


def test_a_form_without_scripts_acts_once_and_again_when_edited(table):
    client, url = pages_as(table.gm), reverse("campaign-new")
    form = form_values(client.get(url), "name")
    places = [client.post(url, form | {"name": name})["Location"] for name in ("One", "One", "Two")]
    assert places[0] == places[1] != places[2]
    assert client.post(url, form_values(client.get(url), "name") | {"name": "One"})["Location"] not in places


def test_a_file_counts_as_part_of_what_was_sent(table):
    client = pages_as(table.gm)
    content = b"".join(client.get(reverse("campaign-export", args=[table.campaign.pk])).streaming_content)
    places = [
        client.post(
            reverse("campaign-import"), {"idempotency_key": "k", "file": SimpleUploadedFile("c.json", it)}
        )["Location"]
        for it in (content, content, content + b" ")
    ]
    assert places[0] == places[1] != places[2]


def test_reloading_the_page_of_a_new_token_shows_it_again_and_it_is_stored_nowhere(table):
    client = pages_as(table.gm)
    form = form_values(client.get(reverse("account")), "name") | {"name": "script"}
    first, second = (client.post(reverse("tokens"), form) for _ in range(2))
    assert (second.content, ApiToken.objects.count()) == (first.content, 1)
    [token] = set(re.findall(r"\b[0-9a-f]{64}\b", first.content.decode()))
    stored = repr([*Receipt.objects.values_list("id"), bytes(Receipt.objects.get().sealed_answer)])
    assert token not in stored
    assert form["idempotency_key"] not in stored


@pytest.mark.parametrize("lost", [True, False])
def test_a_repeat_brings_its_message_and_cookies_once(table, lost):
    client, url = pages_as(table.gm), reverse("account-details")
    form = form_values(client.get(url), "language") | {"language": "en"}
    client.post(url, form)
    if lost:
        del client.cookies["messages"]
    repeat = client.post(url, form)
    assert repeat.cookies["django_language"].value == "en"
    assert text(client.get(repeat["Location"])).count("Saved.") == 1


def test_the_admins_forms_act_once(admin_client):
    url = reverse("admin:auth_group_add")
    form = form_values(admin_client.get(url), "name") | {"name": "Editors"}
    assert [admin_client.post(url, form).status_code for _ in range(2)] == [302, 302]


def sign_up_form():
    form = form_values(Client().get(reverse("sign-up")), "username")
    return form | {"username": "dana"} | {name: PASSWORD for name in form if "password" in name}


def is_signed_in(client):
    return client.get(reverse("account")).status_code == 200


def test_a_sign_up_whose_answer_was_lost_ends_signed_in(db):
    form, again = sign_up_form(), Client()
    Client().post(reverse("sign-up"), form)
    assert again.post(reverse("sign-up"), form).status_code == 302
    assert is_signed_in(again)


@pytest.mark.parametrize("since", [{"password": "changed"}, {"is_active": False}, {}])
def test_a_repeat_signs_nobody_in_past_a_new_password_a_closed_account_or_the_csrf_check(db, since):
    form, again = sign_up_form(), Client(enforce_csrf_checks=not since)
    Client().post(reverse("sign-up"), form)
    User.objects.update(first_name="", **since)
    again.post(reverse("sign-up"), form)
    assert "_auth_user_id" not in again.session


def test_a_reset_whose_answer_was_lost_ends_signed_in_and_its_link_is_still_spent(db):
    url, again, thief = resets.path_for(new_user("dana")), Client(), Client()
    form = read(Client().get(url)).one("main").one("form").values()
    chosen = {name: NEW_PASSWORD for name in form if "password" in name}
    Client().post(url, form | chosen)
    assert thief.post(url, form | dict.fromkeys(chosen, PASSWORD)).status_code == 404
    assert again.post(url, form | chosen).status_code == 302
    assert is_signed_in(again)


def test_wrong_passwords_with_keys_are_still_counted(client):
    tries = [
        client.post(reverse("sign-in"), {"username": "dana", "password": "no", "idempotency_key": key})
        for key in range(11)
    ]
    assert tries[-1].status_code == 429


@pytest.mark.django_db(transaction=True)
def test_a_visitor_who_writes_nothing_leaves_no_receipt():
    assert Client().post(reverse("preferences"), {"theme": "dark"}, headers=KEY).status_code == 302
    assert not Receipt.objects.exists()


def test_signing_out_always_acts(table):
    for _ in range(2):
        client = pages_as(table.gm)
        client.post(reverse("sign-out"), headers=KEY)
        assert not is_signed_in(client)


def test_receipts_last_a_week_and_go_with_their_campaign_or_account(table):
    add(api_as(table.gm), table)
    api_as(table.player).post("/api/v1/campaigns/", {"name": "Mine"}, headers=KEY)
    assert Receipt.objects.filter(expires_at__gt=timezone.now() + timedelta(days=6, hours=23)).count() == 2
    client, last = api_as(table.gm), {"Idempotency-Key": "last"}
    url, form = table.page("delete/"), {"name": table.campaign.name}
    assert [client.post(url, form, "multipart", headers=last).status_code for _ in range(2)] == [302, 302]
    assert list(Receipt.objects.values_list("campaign", flat=True)) == [None, None]
    table.gm.user.delete()
    assert Receipt.objects.get().user == table.player.user


def test_the_schema_offers_the_header_on_each_write_but_the_calculators(client):
    paths = client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()["paths"]
    writes = [it for path in paths.values() for method, it in path.items() if method != "get"]
    keyed = [it for it in writes if "Idempotency-Key" in [each["name"] for each in it.get("parameters", ())]]
    assert all("422" in it["responses"] for it in keyed)
    assert {tag for it in writes if it not in keyed for tag in it["tags"]} == {"Calculators"}


def test_a_double_click_makes_one_curse_one_blind_call_and_one_character(table):
    client, campaign = pages_as(table.gm), table.campaign.pk
    call = {"kind": "save", "attribute": "wisdom", "dice": "3d12", "blind": "on", "characters": table.noa.pk}
    new = reverse("character-new", args=[campaign])
    for url, form in [
        (reverse("condition-add", args=[campaign, table.noa.pk]), {"condition": "curse"}),
        (reverse("call", args=[campaign]), call),
        (new, form_values(client.get(new), "seen") | {"name": "Dana"}),
    ]:
        for _click in range(2):
            assert client.post(url, form, headers={"Idempotency-Key": url}).status_code == 302
    assert (table.noa.conditions.count(), RollCall.objects.get().blind, danas()) == (1, True, 1)
