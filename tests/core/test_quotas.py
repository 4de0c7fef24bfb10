from pathlib import Path

import pytest

from campaign.accounts.services import TOKENS
from campaign.campaigns import quotas
from campaign.campaigns.content import sections
from campaign.campaigns.services import invite
from tests.api.calls import make, problems
from tests.conftest import api_as, pages_as
from tests.pages import text

QUOTAS = {it.name: it.quota for it in sections().values() if it.quota} | {"invites": quotas.INVITES}
SAVE = {"kind": "save", "attributes": ["dexterity"]}


@pytest.mark.parametrize(
    ("quota", "taken", "path", "body"),
    [
        ("invites", 0, "invites/", {}),
        ("characters", 2, "characters/", {"name": "New"}),
        ("items", 0, "items/", {"name": "New"}),
        ("creatures", 0, "creatures/", {"name": "New", "tier": "rabble"}),
        ("encounters", 0, "encounters/", {"name": "New"}),
        ("adventures", 0, "adventures/", {"name": "New"}),
        ("prepared_checks", 0, "checks/", {"check": SAVE, "dice": "3d12"}),
        ("conditions", 0, "characters/{}/conditions/", {"name": "New"}),
        ("possessions", 0, "characters/{}/inventory/", None),
    ],
)
def test_a_campaign_fills_up_to_its_limit_and_says_so(
    table, book_items, monkeypatch, quota, taken, path, body
):
    monkeypatch.setattr(QUOTAS[quota], "limit", taken + 1)
    gm, url = api_as(table.gm), table.api(path.format(table.kariol.pk))
    body = {"item": book_items["Silvered necklace"].pk} if body is None else body
    assert gm.post(url, body).status_code == 201
    assert f"at most {taken + 1} " in problems(gm.post(url, body))["non_field_errors"]


def test_an_account_is_in_only_so_many_campaigns(table, monkeypatch):
    monkeypatch.setattr(quotas.CAMPAIGNS, "limit", 1)
    client = pages_as(table.outsider)
    for url in ("/campaigns/new/", invite(table.gm, "player").get_absolute_url()):
        assert "at most 1 campaigns" in text(client.post(url, {"name": "New"}))
    assert table.outsider.user.memberships.count() == 1


@pytest.mark.parametrize(("limit", "status"), [(3, 400), (4, 302)])
def test_a_campaign_has_only_so_many_members(table, monkeypatch, limit, status):
    monkeypatch.setattr(quotas.MEMBERS, "limit", limit)
    assert pages_as(table.outsider).post(invite(table.gm, "player").get_absolute_url()).status_code == status
    assert table.campaign.members.count() == limit


def test_the_hosting_guide_states_every_limit():
    guide = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    for quota in (
        *QUOTAS.values(),
        TOKENS,
        *(it for it in vars(quotas).values() if isinstance(it, quotas.Quota)),
    ):
        assert (
            str(quota.message).partition("at most ")[2].partition(".")[0] % {"limit": f"{quota.limit:,}"}
            in guide
        )


@pytest.mark.parametrize(("quota", "rows"), [("conditions", "conditions"), ("possessions", "inventory")])
def test_an_undo_does_not_pass_a_limit(table, book_items, monkeypatch, quota, rows):
    monkeypatch.setattr(QUOTAS[quota], "limit", 1)
    gm, url = api_as(table.gm), table.api(f"characters/{table.kariol.pk}/{rows}/")
    body = {"name": "Hex"} if rows == "conditions" else {"item": book_items["Silvered necklace"].pk}
    gm.delete(make(gm, url, **body))
    removal = gm.get(table.api("changes/")).json()["results"][0]["id"]
    make(gm, url, **body)
    assert "at most 1 " in problems(gm.post(table.api(f"changes/{removal}/undo/")))["non_field_errors"]
