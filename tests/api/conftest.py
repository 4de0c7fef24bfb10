import pytest
from rest_framework.test import APIClient

from tests.api.bodies import address_and_body
from tests.conftest import api_as


@pytest.fixture
def anyone(db):
    return APIClient()


@pytest.fixture
def gm(table):
    return api_as(table.gm)


@pytest.fixture
def player(table):
    return api_as(table.player)


@pytest.fixture
def sheet(table):
    """The address of Kariol, who is the player's."""
    return table.api(f"characters/{table.kariol.pk}/")


@pytest.fixture
def valid(route, table, book_items):
    """The address and a valid body of the test's `route`."""
    return address_and_body(route, table, book_items["Silvered necklace"])
