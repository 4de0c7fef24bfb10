"""A campaign that has been played for a while, and ways to look at one."""

import io
import json

from campaign.accounts.models import User
from campaign.adventures.models import Scene
from campaign.adventures.services import add_treasure, treasure
from campaign.campaign_files.exporting import export_campaign
from campaign.campaigns import history
from campaign.campaigns.services import change_campaign
from campaign.catalogues.services import create_entry, delete_entry
from campaign.characters import gear, sheets
from campaign.characters import services as characters
from campaign.characters.models import Character
from campaign.encounters.services import acknowledge, create_encounter
from campaign.items.models import Item
from campaign.table.models import Fight
from campaign.table.services import fights, rolls
from rules import READY_MADE, Dice
from tests.conftest import pages_as
from tests.guards.world import plant


def played(book_items):
    """Its GM. The history names rows that have since been deleted."""
    world = plant()
    gm, player = world.members["GM"], world.members["player"]
    User.objects.filter(pk=player.user_id).update(username="dana@example.org")
    player.user.refresh_from_db()
    hero, friend = (
        Character.objects.get(pk=ids["characters"]) for ids in (world.ids, world.other_players_ids)
    )
    change_campaign(gm, {"name": "מערת הטחב", "bonus_cap": False, "exhaustion_penalties": [1, 3, 5]})

    kept, taken, *_others = book_items.values()
    characters.give(gm, hero, kept)
    history.delete(gm, characters.give(gm, hero, taken))
    lost = create_entry(Item, gm, name="=חרב אבודה")
    history.delete(gm, characters.give(gm, friend, lost))
    delete_entry(gm, lost)
    history.delete(gm, characters.add_condition(gm, friend, name="shock", rounds=3, effects=[{"value": -2}]))
    characters.change_character(player, hero, {"counters": [{"name": "חיצים", "value": 2, "maximum": None}]})
    hoard = add_treasure(gm, Scene.objects.get(pk=world.ids["scenes"]), name="זהב", quantity=120_000)
    treasure.give(gm, hoard, hero, 100_000)
    for to in (friend, None):
        gear.hand_over(player, sheets.stacks(player, hero)[-1], to, 40_000)
    characters.change_character(gm, friend, {"player": None})
    rolls.roll_alone(player, hero, key="tap", check=READY_MADE["dodge_spit"], dice=Dice(2, 12))

    foes = [{"tier": "epic", "count": 3, "pinned": True}]
    acknowledge(
        gm, create_encounter(gm, name="Alone", party_members=[{"count": 2}], foes=foes), ["too_deadly_fight"]
    )
    running = Fight.objects.get(campaign=gm.campaign, outcome="")
    fights.mark(gm, running, 0, "down")
    fights.end(gm, running, outcome="won", exhaustion={hero: "medium"})
    fights.delete(gm, fights.start(gm))
    fights.change(gm, fights.start(gm, running.encounter), {"round": 2, "last_round": 5})
    return gm


def exported(member):
    file = io.BytesIO()
    export_campaign(member.campaign_id, file)
    return file.getvalue()


def timeless(content):
    return json.loads(content) | {"exported_at": None}


def opens_everywhere(gm):
    client, root = pages_as(gm), f"/campaigns/{gm.campaign_id}/"
    campaign = gm.campaign
    rows = (
        campaign.characters,
        campaign.encounters,
        campaign.adventures,
        campaign.prepared_checks,
        campaign.items,
        campaign.creatures,
    )
    addresses = [row.get_absolute_url() for some in rows for row in some.all()[:2]]
    addresses += [
        root + it
        for it in ("", "table/", "changes/", "table/rolls/", "table/fights/", "settings/", "export/")
    ]
    addresses += [
        f"/api/v1{root}{it}/"
        for it in ("characters", "roll-calls", "rolls", "throws", "creature-rolls", "fights", "changes")
    ]
    assert {it: status for it in addresses if (status := client.get(it).status_code) != 200} == {}
