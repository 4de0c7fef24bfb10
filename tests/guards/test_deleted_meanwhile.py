"""A campaign may be deleted between any two queries of a request. The answer is then 404, and never 500."""

from itertools import count

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.campaigns.models import Campaign
from tests.guards.routes import ROUTES
from tests.guards.visits import body_for
from tests.guards.world import ids_for

# The first tier tries one route of each kind.
SAMPLES = (
    "/",
    "/join/<slug:code>/",
    "/campaigns/<int:campaign_id>/table/",
    "/campaigns/<int:campaign_id>/export/",
    "/api/v1/campaigns/<int:campaign_id>/creatures/import/",
    "/api/v1/invites/<slug:code>/accept/",
)


class Deletion:
    """Shows a request what it would see if another connection committed the deletion before its nth query."""

    def __init__(self, statements, nth):
        self.statements, self.left = statements, nth
        self.begun = self.locked = self.happened = False

    def __call__(self, execute, sql, *arguments):
        self.begun |= "campaigns_" in sql
        # Once the request has the campaign's lock, a deletion waits for it.
        if self.begun and not self.locked and not self.happened:
            self.left -= 1
            if not self.left:
                self.happened = True
                connection.connection.execute(self.statements)
        self.locked |= "FOR NO KEY UPDATE" in sql
        result = execute(sql, *arguments)
        if self.happened and sql.startswith("ROLLBACK"):
            connection.connection.execute(self.statements)
        return result


@pytest.fixture
def statements(world):
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        Campaign.objects.get(pk=world.ids["campaigns"]).delete()
        transaction.set_rollback(True)
    return ";".join(it["sql"] for it in queries if it["sql"].startswith(("DELETE", "UPDATE")))


def race(client, statements, nth, method, url, body):
    """The status, or None if the request makes no nth query."""
    deletion, options = Deletion(statements, nth), {}
    if url.startswith("/api/") and method != "get":
        options["content_type"] = "application/json"
    with transaction.atomic():
        with connection.execute_wrapper(deletion):
            status = getattr(client, method)(url, None if method == "get" else body, **options).status_code
        connection.check_constraints()  # as a commit would
        transaction.set_rollback(True)
    return status if deletion.happened else None


def test_the_samples_are_routes():
    assert set(SAMPLES) <= set(map(str, ROUTES))


@pytest.mark.parametrize(
    "route",
    [pytest.param(it, marks=() if str(it) in SAMPLES else pytest.mark.slow) for it in ROUTES],
    ids=str,
)
def test_a_request_that_races_a_deletion_does_not_fail(route, world, foreign, visitors, statements):
    url, body = route.url(ids_for(route, world)), body_for(route, world, visitors["GM"])
    body = body if route.api else {name: it for name, it in body.items() if it is not None}
    invited = bool({"join", "invites"} & set(route.folders)) and "campaigns" not in route.folders
    client = Client()
    client.force_login((foreign if invited else world).members["GM"].user)
    # With no id in its address, a write is to the account, or makes a campaign of its own.
    for method in map(str.lower, route.methods) if route.folders else ("get",):
        for nth in count(1):
            status = race(client, statements, nth, method, url, body)
            if status is None:
                break
            assert status < 500
            if nth == 1 and ("campaigns" in route.folders or invited):
                assert status == 404, f"{method} {url}"
