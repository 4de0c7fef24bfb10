"""Permissions are not checked view by view: every route is tried by everyone."""

from copy import copy
from itertools import product

import pytest
from django.apps import apps
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from campaign.core.policies import Policy
from tests.guards.routes import ROUTES
from tests.guards.visits import body_for
from tests.guards.world import EVERYONE, PLAYERS_MAY_WRITE, ids_for

READS, WRITES = ("GET", "HEAD", "OPTIONS"), ("POST", "PUT", "PATCH", "DELETE")
PLAYERS = ("player", "other player")
LET_IN = {
    Policy.GM: {"GM"},
    Policy.MEMBER: {"GM", *PLAYERS},
    Policy.SIGNED_IN: {"GM", *PLAYERS, "another campaign's GM"},
    Policy.PUBLIC: {"GM", *PLAYERS, "another campaign's GM", "nobody"},
}

every_route = pytest.mark.parametrize("route", ROUTES, ids=str)
inside_campaigns = [route for route in ROUTES if "campaigns" in route.folders]


def assert_harmless(visit, hidden):
    assert visit.status < 500, str(visit)
    assert not visit.shows(hidden), f"{visit}, and showed {visit.shows(hidden)}"
    if visit.status >= 400:
        assert not visit.changes, f"{visit}, and yet wrote {list(visit.changes)}"


def assert_a_players_write(visit):
    for (model, _id), (before, after) in visit.changes.items():
        columns = {name for name in before if before[name] != after[name]} if before and after else {"row"}
        # A member who leaves takes their name off their characters.
        left = (
            after
            and after.get("player_id", 0) is None
            and ("campaigns.Member", before and before["player_id"])
        )
        columns -= {"player_id"} if left in visit.changes else set()
        assert columns <= PLAYERS_MAY_WRITE.get(model, set()), (
            f"{visit}, and wrote {columns} of {model}. "
            "If a player may, add it to PLAYERS_MAY_WRITE in tests/guards/world.py"
        )


@every_route
def test_every_route_declares_who_may_open_it(route):
    assert route.policy in list(Policy), (
        f"{route} has no policy. Use public, signed_in, for_members or for_gms, or an API view's `policy`"
    )
    if route in inside_campaigns:
        assert route.policy in (Policy.MEMBER, Policy.GM)


@every_route
def test_a_route_gives_each_caller_only_what_is_theirs(route, world, foreign, visitors):
    url, body = route.url(ids_for(route, world)), body_for(route, world, visitors["GM"])
    let_in = LET_IN[route.policy] - ({"other player"} if "characters" in route.folders else set())
    gm_statuses = set()
    for (who, visitor), method, htmx in product(visitors.items(), READS + WRITES, (False, True)):
        visit = visitor.visit(method, url, body if method in WRITES else None, htmx=htmx)
        hidden = [*world.hidden_from(who), *(() if who == "another campaign's GM" else foreign.readers)]
        if {"invites", "join"} & set(route.folders) and route not in inside_campaigns and visit.changes:
            # An invitation has just made a player of the outsider.
            hidden = [text for text in hidden if world.readers.get(text) != EVERYONE]
        assert_harmless(visit, hidden)
        if method in READS:
            assert not visit.changes, f"{visit}, and wrote {list(visit.changes)}"
        if who == "GM" and method != "OPTIONS":
            gm_statuses.add(visit.status)
        if who in PLAYERS and route in inside_campaigns:
            assert_a_players_write(visit)
        if who == "nobody" and who not in let_in:
            to_sign_in = visit.response.get("Location", "").startswith(reverse("sign-in"))
            assert visit.status == 401 if htmx or route.api else to_sign_in, str(visit)
        elif who not in LET_IN[route.policy]:
            assert visit.status == 404, str(visit)
        # The API's answer to OPTIONS describes the route, and reads no row.
        elif who not in let_in and method != "OPTIONS":
            assert visit.status in (404, 405), str(visit)
        assert who in let_in or not visit.changes, f"{visit}, and wrote {list(visit.changes)}"
    assert route.policy == Policy.PUBLIC or min(gm_statuses) < 400, (
        f"Even the GM cannot use {route}, so its refusals prove nothing. "
        "Add what it needs to sent_values() in tests/guards/world.py"
    )


@pytest.mark.parametrize("route", inside_campaigns, ids=str)
def test_a_forbidden_field_is_not_written_when_a_player_sends_it_alone(route, world, visitors):
    url, body = route.url(world.ids), body_for(route, world, visitors["GM"])
    method = "PATCH" if route.api else "POST"
    names = list(body) if route.api or "inventory" in route.folders else []
    for values in [{}, *({name: body[name]} for name in names)]:
        visit = visitors["player"].visit(method, url, values)
        assert_harmless(visit, world.hidden_from("player"))
        assert_a_players_write(visit)


@pytest.mark.parametrize("route", inside_campaigns, ids=str)
def test_a_foreign_or_stale_id_in_a_path_is_not_found(route, world, foreign, visitors):
    body = body_for(route, world, visitors["GM"])
    tries = [
        ("GM", folder, it) for folder in route.folders_with_ids for it in (foreign.ids[folder], 10**30)
    ] + [("player", folder, it) for folder, it in world.other_players_ids.items() if folder in route.folders]
    for (who, folder, wrong), method in product(tries, ("GET", "POST", "PATCH", "DELETE")):
        url = route.url(world.ids | {folder: wrong})
        visit = visitors[who].visit(method, url, None if method == "GET" else body)
        assert_harmless(visit, [*world.hidden_from(who), *foreign.readers])
        assert visit.status in (404, 405), str(visit)


@pytest.mark.parametrize("route", inside_campaigns, ids=str)
def test_a_foreign_id_in_a_body_is_neither_shown_nor_stored(route, world, foreign, foreign_rows, visitors):
    ours, theirs = (body_for(route, world, visitors["GM"], naming) for naming in (world, foreign))
    # One at a time, or the first refusal would hide the rest. A counter's name is no id, and is echoed.
    names = [
        name
        for name in ours
        if ours[name] != theirs[name] and name not in ("counter", "csrfmiddlewaretoken", "idempotency_key")
    ]
    for name, method in product(names, ("POST", "PATCH") if route.api else ("POST",)):
        visit = visitors["GM"].visit(method, route.url(world.ids), ours | {name: theirs[name]})
        assert_harmless(visit, foreign.readers)
        for (model, row_id), (_before, after) in visit.changes.items():
            keys = [it for it in apps.get_model(model)._meta.concrete_fields if it.is_relation and after]
            touched = {
                (model, row_id),
                *((key.related_model._meta.label, after[key.attname]) for key in keys),
            }
            assert not touched & foreign_rows, f"{visit}, with a foreign {name}"


@pytest.mark.parametrize("who", ["GM", *PLAYERS])
def test_each_planted_text_reaches_those_who_may_read_it(who, world, visitors):
    """Or the search for leaks would pass on a site that shows nothing."""
    texts = set(world.readers) - set(world.hidden_from(who))
    seen = {text for visit in visitors[who].pages(ROUTES, world) for text in visit.shows(texts)}
    assert seen == texts


def test_the_admin_is_for_staff_alone(visitors):
    urls = ["/admin/", "/admin/autocomplete/"]
    for model in admin.site._registry:
        folder = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        urls += [folder + page for page in ("", "add/", "1/change/", "1/delete/", "1/history/")]
    for visitor, url, method in product(visitors.values(), urls, ("GET", "POST")):
        visit = visitor.visit(method, url)
        assert visit.response.get("Location", "").startswith(("/admin/login/", reverse("sign-in"))), str(
            visit
        )
        assert not visit.changes


@every_route
def test_another_site_cannot_write_with_a_visitors_cookies(route, world, visitors):
    url, body = route.url(ids_for(route, world)), body_for(route, world, visitors["GM"])
    body.pop("csrfmiddlewaretoken", None)
    for who in ("GM",) if route.api else ("GM", "nobody"):
        forged = copy(visitors[who])
        forged.client = Client(enforce_csrf_checks=True)
        for method in WRITES:
            visit = forged.visit(method, url, body)
            assert (visit.status, visit.changes) == (403, {}), str(visit)
