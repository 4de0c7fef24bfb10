import pytest
from django.test import Client

from tests.pages import bands, rating

pytestmark = pytest.mark.django_db
PICKED = {"archers": 4, "worms": 2, "exhaustion": "none", "check": "dodge_spit", "dice": "3d12"}


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_visitor_moves_the_gauge_and_the_rating(headers):
    def picking(**choices):
        return Client(headers=headers).get("/", PICKED | choices)

    assert bands(picking(archers=1, worms=0))[-1] == "pathetic"
    assert bands(picking(exhaustion="severe"))[-1] == "too_deadly"
    assert rating(picking(archers=0, worms=0)) == 23
    worn = ["charm", "necklace", "acid_ring"]
    assert (rating(picking(worn=worn)), rating(picking(worn=worn, check="dodge_breath"))) == (27, 25)


@pytest.mark.parametrize("query", [{"from": "a-friend"}, PICKED | {"worms": -1}, PICKED | {"worn": "\0"}])
def test_any_other_address_opens_the_page_as_it_first_is(query):
    assert rating(Client().get("/", query)) == rating(Client().get("/")) == 27
