"""Permissions are not checked view by view: every route is tried by everyone."""

from copy import copy
from itertools import product

import pytest
from django.apps import apps
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from campaign.campaigns.access import Policy
from campaign.campaigns.models import Campaign
from tests.guards.routes import ROUTES
from tests.guards.visits import body_for
from tests.guards.world import EVERYONE, PLAYERS_MAY_WRITE, ids_for, sent_values
from tests.pages import read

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


def columns_written(before, after):
    return {name for name in before if before[name] != after[name]} if before and after else {"row"}


def assert_a_players_write(visit):
    for (model, _id), (before, after) in visit.changes.items():
        columns = columns_written(before, after)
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


def walk(route, world, visitors, thorough):
    """The GM tries each method. Of those that the route treats alike, the others try only the first."""
    url, body = route.url(ids_for(route, world)), body_for(route, world, visitors["GM"])

    def visit(who, method, htmx=False):
        values = body if method in WRITES else None
        return who, method, htmx, visitors[who].visit(method, url, values, htmx=htmx)

    kinds = {}
    for method in READS + WRITES if thorough else route.methods:
        yield (tried := visit("GM", method))
        status, written = tried[-1].status, frozenset(model for model, _id in tried[-1].changes)
        if status == 405:
            kinds.setdefault("not served", method)
        else:
            kinds.setdefault(
                method if method in route.methods else (method in READS, status, written), method
            )
    if not thorough and len(kinds) > 1:
        kinds.pop("not served", None)
    # The two players differ only in what is theirs, and a GM's route has nothing that is.
    others = [who for who in visitors if who != "GM" and (who, route.policy) != ("other player", Policy.GM)]
    yield from (visit(who, method) for who in others for method in kinds.values())
    # htmx only reaches pages. Its fragments may show other things, and it is told differently to sign in.
    with_htmx = (
        ["GM", *others] if thorough else ["nobody"] if route.policy == Policy.GM else ["player", "nobody"]
    )
    for method in [it for it in route.methods if it in kinds and not route.api]:
        yield from (visit(who, method, htmx=True) for who in with_htmx)


@every_route
def test_a_route_gives_each_caller_only_what_is_theirs(route, world, foreign, visitors, thorough):
    let_in = LET_IN[route.policy] - ({"other player"} if "characters" in route.folders else set())
    gm_statuses = set()
    for who, method, htmx, visit in walk(route, world, visitors, thorough):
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


def gms_changes(route, world, gm):
    """A new value for each field that the GM can send here. The stored one would leave no trace."""
    body, answer = body_for(route, world, gm), gm.visit("GET", route.url(world.ids))
    if route.api:
        shown = answer.response.json() if answer.status == 200 and "PATCH" in answer.response["Allow"] else {}
        flipped = {name: not it for name, it in shown.items() if type(it) is bool}
        return flipped | {name: it + 1 for name, it in shown.items() if type(it) is int} | body
    page = read(answer.response) if not answer.response.streaming else None
    chosen = sent_values(world, api=False)
    boxes = {it.attrs["name"]: "on" for it in page.all("input", type="checkbox", name=True)} if page else {}
    raised = {name: int(it) + 1 for name, it in body.items() if name not in chosen and str(it).isdigit()}
    return boxes | body | raised


def one_field_at_a_time(route, world, visitors, thorough):
    """Each is the only change to the player's own form, which a page may need whole, or is sent bare."""
    url, visitor = route.url(world.ids), visitors["player"]
    changes, page = gms_changes(route, world, visitors["GM"]), visitor.visit("GET", url)
    own = {} if route.api or page.response.streaming else read(page.response).values()
    for method in {"POST", "PATCH"} & set(route.methods):
        yield (empty := visitor.visit(method, url, {}))
        yield (whole := visitor.visit(method, url, changes))
        # The route has no such method, or is a page that reads nothing from the body.
        if whole.status == 405 or (empty.steady_body == whole.steady_body == page.steady_body != ""):
            continue
        for name, value in changes.items():
            for rest in [own, {}] if own and thorough else [own]:
                yield visitor.visit(method, url, rest | {name: value})


@pytest.fixture
def scores_locked(world):
    Campaign.objects.update(players_edit_scores=False)


@pytest.mark.usefixtures("scores_locked")
@pytest.mark.parametrize("route", [it for it in inside_campaigns if it.policy == Policy.MEMBER], ids=str)
@pytest.mark.slow
def test_a_forbidden_field_is_not_written_when_a_player_sends_it_alone(route, world, visitors, thorough):
    """In a whole body, the first field to be refused would hide the rest."""
    for visit in one_field_at_a_time(route, world, visitors, thorough):
        assert_harmless(visit, world.hidden_from("player"))
        assert_a_players_write(visit)


def test_the_fields_that_a_player_tries_are_written_when_the_gm_sends_them(world, visitors):
    """Or the test above would pass on bodies that change nothing."""
    [route] = [it for it in inside_campaigns if str(it).endswith("<int:character_id>/edit/")]
    url, gm = route.url(world.ids), visitors["GM"]
    form, changes = read(gm.visit("GET", url).response).values(), gms_changes(route, world, gm)
    for name, column in {"wisdom": "wisdom", "ally": "ally", "player": "player_id"}.items():
        written = gm.visit("POST", url, form | {name: changes[name]}).changes
        assert column in columns_written(*written["characters.Character", world.ids["characters"]])


@pytest.mark.parametrize("route", inside_campaigns, ids=str)
def test_a_foreign_or_stale_id_in_a_path_is_not_found(route, world, foreign, visitors, thorough):
    body = body_for(route, world, visitors["GM"])
    folders = route.folders_with_ids
    # The walk above already asks each route for a campaign that is not the caller's.
    tries = [("GM", it, foreign.ids[it]) for it in folders if thorough or it != "campaigns"]
    tries += [("GM", it, 10**30) for it in folders if thorough or (it == folders[-1] != "campaigns")]
    tries += [("player", folder, it) for folder, it in world.other_players_ids.items() if folder in folders]
    for (who, folder, wrong), method in product(tries, route.methods):
        url = route.url(world.ids | {folder: wrong})
        visit = visitors[who].visit(method, url, None if method == "GET" else body)
        assert_harmless(visit, [*world.hidden_from(who), *foreign.readers])
        assert visit.status in (404, 405), str(visit)


@pytest.mark.parametrize("route", inside_campaigns, ids=str)
@pytest.mark.slow
def test_a_foreign_id_in_a_body_is_neither_shown_nor_stored(
    route, world, foreign, foreign_rows, visitors, thorough
):
    ours, theirs = (body_for(route, world, visitors["GM"], naming) for naming in (world, foreign))
    # One at a time, or the first refusal would hide the rest. A counter's name is no id, and is echoed.
    names = [
        name
        for name in ours
        if ours[name] != theirs[name] and name not in ("counter", "csrfmiddlewaretoken", "idempotency_key")
    ]
    url, gm = route.url(world.ids), visitors["GM"]

    def outcome(visit):
        return visit.status, visit.steady_body, {model for model, _id in visit.changes}

    def tries():
        for method in {"POST", "PATCH"} & set(route.methods) if names else ():
            yield (
                "set of ids",
                (foreign_ids := gm.visit(method, url, ours | {it: theirs[it] for it in names})),
            )
            # Most routes read none of them, and so answer just as they do to our own.
            if thorough or outcome(foreign_ids) != outcome(gm.visit(method, url, ours)):
                yield from ((it, gm.visit(method, url, ours | {it: theirs[it]})) for it in names)

    for name, visit in tries():
        assert_harmless(visit, foreign.readers)
        for (model, row_id), (_before, after) in visit.changes.items():
            keys = [it for it in apps.get_model(model)._meta.concrete_fields if it.is_relation and after]
            touched = {
                (model, row_id),
                *((key.related_model._meta.label, after[key.attname]) for key in keys),
            }
            assert not touched & foreign_rows, f"{visit}, with a foreign {name}"


@pytest.mark.parametrize("who", ["GM", *PLAYERS])
@pytest.mark.slow
def test_each_planted_text_reaches_those_who_may_read_it(who, world, visitors):
    """Or the search for leaks would pass on a site that shows nothing."""
    texts = set(world.readers) - set(world.hidden_from(who))
    routes = [route for route in ROUTES if who in LET_IN[route.policy] and route.policy != Policy.PUBLIC]
    seen = {text for visit in visitors[who].pages(routes, world) for text in visit.shows(texts)}
    assert seen == texts


def test_a_download_is_searched_like_a_page(world, visitors):
    downloads = visitors["GM"].pages([it for it in inside_campaigns if str(it).endswith("/export/")], world)
    assert len(downloads) >= 8
    assert [str(it) for it in downloads if not it.shows(world.readers)] == []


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
def test_another_site_cannot_write_with_a_visitors_cookies(route, world, visitors, thorough):
    url, body = route.url(ids_for(route, world)), body_for(route, world, visitors["GM"])
    body.pop("csrfmiddlewaretoken", None)
    visitors_too = not route.api and (thorough or route.policy == Policy.PUBLIC)
    for who in ("GM", "nobody") if visitors_too else ("GM",):
        forged = copy(visitors[who])
        forged.client = Client(enforce_csrf_checks=True)
        for method in WRITES if thorough else [it for it in route.methods if it in WRITES]:
            visit = forged.visit(method, url, body)
            assert (visit.status, visit.changes) == (403, {}), str(visit)
