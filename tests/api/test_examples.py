"""The document's examples are real: each is accepted, and an answer that it shows is the one given."""

import re

import pytest
from django.db import transaction

from campaign.api.document import document
from campaign.table.models import Fight
from tests.api.documented import (
    BODIES,
    JSON,
    OPERATIONS,
    QUERIES,
    address,
    plant_for_examples,
    with_real_values,
)
from tests.conftest import api_as
from tests.guards.routes import ROUTES


def test_every_json_body_has_an_example_and_no_example_is_left_over():
    assert [name for name, example in BODIES.items() if not example] == []
    written = [
        it for view in {route.api for route in ROUTES} for it in getattr(view, "examples", {}).values()
    ]
    assert [it for it in written if it not in [*BODIES.values(), *QUERIES.values()]] == []


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Each test runs in a savepoint inside this transaction."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield plant_for_examples()
        transaction.set_rollback(True)


@pytest.mark.django_db
@pytest.mark.parametrize("name", sorted({*BODIES, *QUERIES}))
def test_an_example_is_accepted(name, world):
    method, path, operation = OPERATIONS[name]
    if name == "campaigns_fights_create":
        Fight.objects.all().delete()
    # A campaign's only GM cannot leave.
    client, ids = api_as(world.members["player" if name == "account_deletion_create" else "GM"]), world.ids

    body = with_real_values(BODIES.get(name), ids)
    response = getattr(client, method)(address(path, ids), body, query_params=QUERIES.get(name))

    assert response.status_code < 300, response.content
    answer = operation["responses"][str(response.status_code)].get("content", {}).get(JSON, {})
    if "example" in answer:
        assert response.json() == answer["example"]


def test_the_reference_page_shows_every_route_once(client):
    def page(query=""):
        return client.get(f"/api/{query}").text

    parts = re.findall(r'href="(\?part=[\w-]+)"', page())
    shown = [name for part in parts for name in re.findall(r'<details class="card" id="(\w+)"', page(part))]
    assert sorted(shown) == sorted(OPERATIONS)
    assert len(shown) == sum(map(len, document()["paths"].values()))


def test_the_reference_page_gives_nested_keys_with_their_limits(client):
    page = client.get("/api/?part=calculators").text
    assert re.search(r"foes\.members\[\]\.count</code></dt><dd><span[^>]*>1 to 1000<", page)
    assert re.search(r"foes\.members\[\]\.tier</code> <span[^>]*>needed<.{0,60}rabble \| routine", page)
    assert "http://testserver/api/v1/rules/odds/?dice=3d12&amp;rating=23" in page
