"""No page, fragment or list costs more queries as a campaign grows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.adventures.models import Adventure, Scene
from campaign.adventures.services import add_scene, add_treasure, create_adventure, create_check
from campaign.campaigns.access import Policy
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import invite
from campaign.catalogues.services import create_entry
from campaign.characters import gear, sheets
from campaign.characters.services import add_condition, create_character, give
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.services import change_encounter, create_encounter
from campaign.items.models import Item
from campaign.table.creature_ratings import rated
from campaign.table.models import Fight
from campaign.table.services import creature_rolls, fights, rolls, throws
from rules import READY_MADE, Dice, parse_throw
from tests.conftest import new_user, pages_as
from tests.guards.routes import ROUTES
from tests.guards.visits import text_of
from tests.guards.world import ids_for, plant
from tests.pages import HTMX, form_values, problems

pytestmark = pytest.mark.django_db

CHECK = {"check": READY_MADE["dodge_spit"], "dice": Dice(3, 12)}


def grow(world, places, foes):
    """To so many foes, and more of every other kind of row, too few to fill a list's page."""
    gm = world.members["GM"]
    hero = gm.campaign.characters.get(pk=world.ids["characters"])
    adventure, scene = (
        Adventure.objects.get(pk=world.ids["adventures"]),
        Scene.objects.get(pk=world.ids["scenes"]),
    )
    running = Fight.objects.get(pk=world.ids["fights"])
    creature = Creature.objects.get(pk=world.ids["creatures"])
    for place in places:
        player = Member.objects.create(campaign=gm.campaign, user=new_user(f"more{place}"), role=PLAYER)
        character = create_character(gm, name="More", player=world.members["player"] if place % 2 else player)
        for holder in (character, hero):
            give(gm, holder, create_entry(Item, gm, name="More", effects=[{"value": 1}]))
            add_condition(gm, holder, name=f"More {place}", effects=[{"value": -1}])
        gear.give(gm, None, create_entry(Item, gm, name=f"More {place}", effects=[{"value": 1}]))
        gear.give(gm, character, name="More", quantity=2)
        gear.hand_over(gm, sheets.stacks(gm, character)[-1], hero, 1)
        invite(gm, PLAYER)
        for within in (adventure, create_adventure(gm)):
            encounter = create_encounter(gm, foes=[{"tier": "rabble"}])
            for room in (scene, add_scene(gm, within, encounter=encounter)):
                add_treasure(gm, room, create_entry(Item, gm, name="More", effects=[{"value": 1}]))
                create_check(gm, scene=room, name="More", **CHECK)
        create_check(gm, name="More", **CHECK)
        create_check(gm, creature=creature, name="More", **CHECK)
        creature_rolls.roll(gm, rated(gm, creature), **CHECK, private=bool(place % 2))
        throws.throw(gm, parse_throw("2d6+3"), character, private=bool(place % 2))
        rolls.call_for(gm, [hero, character], name="Waiting", **CHECK)
        call = rolls.call_for(gm, [hero, character], name="Answered", hold=bool(place % 2), **CHECK)
        for roller in (hero, character):
            rolls.roll(gm, call, roller.pk, 20)
        fights.reinforce(gm, running, {"name": f"More {place}", "tier": "rabble", "revealed": True})
        # Not by the service, since only one can run at a time.
        Fight.objects.create(
            campaign=gm.campaign, encounter=encounter, name="Past", plan=running.plan, outcome="won"
        )
    bestiary = [create_entry(Creature, gm, name="More", tier="rabble").pk for _ in range(foes - 1)]
    members = [{"creature": creature, "tier": "rabble"} for creature in (world.ids["creatures"], *bestiary)]
    change_encounter(gm, Encounter.objects.get(pk=world.ids["encounters"]), {"foes": members})


def cost(request, *arguments, **options):
    with CaptureQueriesContext(connection) as queries:
        response = request(*arguments, **options)
        text_of(response)
    return len(queries), response


@pytest.mark.slow
def test_reading_costs_the_same_for_a_large_campaign(thorough):
    world = plant()
    # The first of some things costs a query: a player's second character, or an encounter still to come.
    grow(world, range(2), foes=1)
    clients = {who: pages_as(world.members[who]) for who in ("GM", "player")}
    reads = [
        (who, route.url(ids_for(route, world)), htmx)
        for route in ROUTES
        if "campaigns" in route.folders and "GET" in route.methods
        for who in (clients if route.policy == Policy.MEMBER else ["GM"])
        for htmx in ((False, True) if thorough and not route.api else (False,))
    ]

    def costs(reads):
        found = {
            (who, url, htmx): cost(clients[who].get, url, headers=HTMX if htmx else {})
            for who, url, htmx in reads
        }
        return {read: (response.status_code, queries) for read, (queries, response) in found.items()}

    small = {read: it for read, it in costs(reads).items() if it[0] != 405}
    # A refusal costs the same at any size, so it would prove nothing.
    hidden = "/api/v1/campaigns/{campaigns}/characters/{characters}/conditions/{conditions}/".format(
        **world.ids
    )
    gms_page = "/campaigns/{campaigns}/journal/{journal}/".format(**world.ids)
    assert {(who, url) for (who, url, _htmx), (status, _) in small.items() if status >= 400} == {
        ("player", it) for it in (hidden, f"{gms_page}edit/", f"{gms_page}delete/")
    }
    grow(world, range(2, 5), foes=50)
    grown = [f"{read}: {small[read]}, then {it}" for read, it in costs(small).items() if it > small[read]]
    assert not grown, "\n".join(grown)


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
    grow(world, range(4), foes=50)
    assert autosave() == small
