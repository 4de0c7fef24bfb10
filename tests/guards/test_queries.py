"""No page, fragment or list costs more queries as a campaign grows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import invite
from campaign.catalogues.services import create_entry
from campaign.characters.services import add_condition, create_character, give
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.services import change_encounter, create_encounter
from campaign.items.models import Item
from tests.conftest import new_user, pages_as
from tests.guards.routes import ROUTES
from tests.guards.world import ids_for, plant
from tests.pages import HTMX, form_values, problems

pytestmark = pytest.mark.django_db


def grow(world):
    """From 2 characters in the party to 12, and from 1 foe to 50."""
    gm = world.members["GM"]
    hero = gm.campaign.characters.get(pk=world.ids["characters"])
    for place in range(10):
        player = Member.objects.create(campaign=gm.campaign, user=new_user(f"more{place}"), role=PLAYER)
        character = create_character(gm, name="More", player=world.members["player"] if place % 2 else player)
        for holder in (character, hero):
            give(gm, holder, create_entry(Item, gm, name="More", effects=[{"value": 1}]))
            add_condition(gm, holder, name=f"More {place}", effects=[{"value": -1}])
        invite(gm, PLAYER)
        create_encounter(gm, foes=[{"tier": "rabble"}])
    bestiary = [create_entry(Creature, gm, name="More", tier="rabble").pk for _ in range(49)]
    foes = [{"creature": creature, "tier": "rabble"} for creature in (world.ids["creatures"], *bestiary)]
    change_encounter(gm, Encounter.objects.get(pk=world.ids["encounters"]), {"foes": foes})


def cost(request, *arguments, **options):
    with CaptureQueriesContext(connection) as queries:
        response = request(*arguments, **options)
    return len(queries), response


@pytest.mark.parametrize("who", ["GM", "player"])
def test_reading_costs_the_same_for_a_large_campaign(who):
    world = plant()
    client = pages_as(world.members[who])
    urls = [route.url(ids_for(route, world)) for route in ROUTES if "campaigns" in route.folders]

    def costs():
        return {
            (url, bool(headers)): cost(client.get, url, headers=headers)[0]
            for url in urls
            for headers in ({}, HTMX)
        }

    small = costs()
    grow(world)
    assert costs() == small


def test_the_planner_saves_fifty_foes_in_as_many_queries_as_one():
    world = plant()
    client = pages_as(world.members["GM"])
    encounter = Encounter.objects.get(pk=world.ids["encounters"])

    def autosave():
        url = encounter.get_absolute_url()
        queries, response = cost(
            client.post, url, form_values(client.get(url), "seen") | {"foes-0-count": 7}, headers=HTMX
        )
        assert not problems(response)
        assert encounter.foes.first().count == 7
        return queries

    small = autosave()
    grow(world)
    assert autosave() == small
