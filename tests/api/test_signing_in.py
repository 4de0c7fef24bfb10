import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from campaign.accounts.models import ApiToken
from campaign.accounts.services import make_token
from tests.api.calls import CAMPAIGNS, HEBREW, ME, ok


def holding(token):
    return APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Token {token}"})


def test_the_command_prints_only_a_token_and_each_one_works(table, capsys):
    call_command("token", "gm")
    call_command("token", "gm")
    tokens = capsys.readouterr().out.splitlines()
    assert [ok(holding(token).get(ME)) for token in tokens] == [{"username": "gm"}] * 2
    assert not any(token in str(list(ApiToken.objects.values())) for token in tokens)


def test_the_command_refuses_an_unknown_account(db):
    with pytest.raises(CommandError, match="nobody"):
        call_command("token", "nobody")


def test_a_token_writes_with_no_csrf_header(table):
    assert holding(make_token(table.gm.user, "bot")[1]).post(CAMPAIGNS, {"name": "New"}).status_code == 201


def test_the_token_of_a_closed_account_is_refused(table):
    client = holding(make_token(table.gm.user, "bot")[1])
    table.gm.user.is_active = False
    table.gm.user.save()
    assert client.get(ME).status_code == 401


@pytest.mark.parametrize("token", ["wrong", "", "two words", "\xff\xfe", "אסימון".encode().decode("latin-1")])
def test_a_bad_token_is_401_in_the_callers_language(db, token):
    assert HEBREW.search(ok(holding(token).get(ME, headers={"Accept-Language": "he"}), 401)["detail"])


def test_nobody_gets_401_and_no_redirect(anyone, table):
    assert {anyone.get(it).status_code for it in (ME, CAMPAIGNS, table.api(), table.api("items/"))} == {401}


def test_the_sites_sign_in_writes_only_with_the_csrf_header(table):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(table.gm.user)
    client.get("/")
    assert client.patch(table.api(), {"name": "New"}).status_code == 403
    header = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert ok(client.patch(table.api(), {"name": "New"}, headers=header))["name"] == "New"
