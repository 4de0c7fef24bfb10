"""The arrival of an event betrays no secret. These read the notices that Postgres delivers."""

import random

import psycopg
import pytest
from django.db import connection

from campaign import live
from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.catalogue_files.columns import ITEMS
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import import_into
from campaign.catalogues.services import create_entry
from campaign.characters import services
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.hosting import config
from campaign.items.models import Item
from campaign.live.hub import CHANGED, HEARTBEAT, Stream
from campaign.live.notifications import CHANNEL
from campaign.table.services import fights
from tests.catalogue_files.kit import reading_of
from tests.conftest import api_as, pages_as
from tests.pages import submit

pytestmark = pytest.mark.django_db(transaction=True)


def stream_of(member):
    stream = Stream()
    stream.admit(member.pk, member.pk, gm=member.is_gm, page=True)
    return stream


@pytest.fixture
def told(table):
    """Who has had an event since the last call, once for each event."""
    options = config.connection() | {"dbname": connection.settings_dict["NAME"]}
    with psycopg.connect(autocommit=True, **options) as listener:
        listener.execute(f"LISTEN {CHANNEL}")

        def told():
            live.notify_everyone(0)
            names = []
            for notice in listener.notifies(timeout=30):
                campaign_id, *words = notice.payload.split()
                if campaign_id == "0":
                    return names
                ours = campaign_id == str(table.campaign.pk)
                for member in (table.gm, table.player, table.other_player) if ours else ():
                    stream = stream_of(member)
                    stream.hear(set(words))
                    names += [member.user.username] * (stream.waiting == CHANGED)
            raise AssertionError("The last notice never came.")

        yield told


def test_a_player_hears_once_of_a_request_and_only_if_it_is_kept(table, told):
    gm, sheet = api_as(table.gm), table.api(f"characters/{table.kariol.pk}/")
    for name in ("poison", "curse"):
        services.add_book_condition(table.gm, table.kariol, name, rounds=2)
    told()
    services.pass_rounds(table.gm, 1)
    assert told() == ["gm", "player"]

    assert gm.patch(sheet, {"luck": 100}).status_code == 400
    assert gm.post(f"{sheet}rating/", {"check": {"kind": "save", "attributes": ["luck"]}}).status_code == 200
    assert told() == []

    gm.patch(table.api(), {"house_rules": {"bonus_cap": not table.campaign.bonus_cap}})
    assert told() == ["gm", "player", "other"]
    gm.patch(sheet, {"player": "other"})
    assert told() == ["gm", "player", "other"]
    gm.delete(sheet)
    assert told() == ["gm", "player", "other"]


def test_planning_tells_only_gms(table, told):
    api_as(table.gm).post(table.api("encounters/"), {"name": "Ambush"})
    assert told() == ["gm"]
    pages_as(table.gm).post(table.page("members/"), {"role": "player", "days": 7})
    assert told() == ["gm"]


def test_a_player_is_told_exactly_when_their_sheet_reads_differently(table, told):
    gm, player, pick = api_as(table.gm), api_as(table.player), random.Random(4).choice
    sheet = table.api(f"characters/{table.kariol.pk}/")
    ring = create_entry(Item, table.gm, name="Ring", appearance="Copper")
    held = services.give(table.gm, table.kariol, ring, identified=False)
    item, possession = table.api(f"items/{ring.pk}/"), f"{sheet}inventory/{held.pk}/"
    yes_no = (True, False)

    def some_condition():
        return f"{sheet}conditions/{pick([*table.kariol.conditions.values_list('pk', flat=True), 0])}/"

    moves = [
        lambda: gm.patch(sheet, {pick(["gm_notes", "notes"]): pick("abc")}),
        lambda: gm.patch(table.api(f"characters/{table.noa.pk}/"), {"present": pick(yes_no)}),
        lambda: gm.post(f"{sheet}conditions/", {"name": "Hex", "hidden": pick(yes_no), "rounds": 2}),
        lambda: gm.patch(some_condition(), pick([{"hidden": pick(yes_no)}, {"name": pick("abc")}])),
        lambda: gm.delete(some_condition()),
        lambda: gm.patch(item, {"effects": [{"value": 1}, {"value": pick([-1, -2, -3]), "hidden": True}]}),
        lambda: gm.patch(item, {pick(["name", "appearance", "description"]): pick("abc")}),
        lambda: gm.patch(possession, {pick(["identified", "equipped"]): pick(yes_no)}),
        lambda: gm.patch(possession, {"revealed": pick(yes_no)}),
        lambda: gm.post(table.api(f"changes/{history.entries(table.gm).first().pk}/undo/")),
        lambda: services.pass_rounds(table.gm, 1),
    ]
    told()
    known, outcomes = player.get(sheet).json(), set()
    for _ in range(150):
        pick(moves)()
        before, known, events = known, player.get(sheet).json(), told()
        assert events.count("player") == (known != before), (before, known)
        outcomes.add(("gm" in events, "player" in events))
    assert {(True, True), (True, False)} <= outcomes


@pytest.mark.parametrize("identified", [False, True])
def test_an_edit_of_the_sites_catalogue_tells_only_players_who_can_see_it(
    table, told, admin_client, identified
):
    ring, rat = Item.objects.create(name="Ring"), Creature.objects.create(name="Rat", tier="rabble")
    ring.write({"effects": [{"value": -2, "hidden": True}]})
    services.give(table.gm, table.kariol, ring, identified=identified)
    create_encounter(table.gm, foes=[{"creature": rat.pk, "tier": "rabble"}])
    form, holder = f"/admin/items/item/{ring.pk}/change/", ["player"] * identified
    told()

    submit(admin_client, f"/admin/creatures/creature/{rat.pk}/change/", {"notes": "Rabid"}, "name")
    assert told() == ["gm"]
    submit(admin_client, form, {"effect_rows-0-value": "-3"}, "name")
    assert told() == ["gm"]
    submit(admin_client, form, {"description": "It hums."}, "name")
    assert told() == ["gm", *holder]
    together = {"action": "edit_together", "_selected_action": ring.pk, "apply": "yes"}
    admin_client.post("/admin/items/item/", together | {"appearance": "Copper"})
    assert told() == ["gm", "player"]
    assert import_into(Scope(ITEMS), reading_of(ITEMS, "name,armour\nRing,2")).changed
    assert told() == ["gm", *holder]


def test_a_copy_tells_the_gms_of_the_campaign_that_it_goes_to(table, told):
    Member.objects.create(campaign=table.campaign, user=table.outsider.user, role="gm")
    address = (
        f"/api/v1/campaigns/{table.outsider.campaign_id}/encounters/{create_encounter(table.outsider).pk}/"
    )
    told()
    api_as(table.outsider).post(f"{address}copy/", {"campaign": table.campaign.pk})
    assert told() == ["gm"]


def test_a_removal_while_a_stream_is_being_authorised_still_ends_it():
    stream = Stream()
    stream.hear({"-7"})
    stream.admit(7, 7, gm=False)
    stream.hear(stream.heard_early)
    assert stream.ended


def test_a_reader_who_has_stalled_is_owed_one_event_however_many_came(table):
    stream = stream_of(table.player)
    stream.beat()
    assert stream.waiting == HEARTBEAT
    for _ in range(1000):
        stream.hear({"everyone"})
        stream.beat()
    assert stream.waiting == CHANGED


def test_the_party_hears_of_its_outside_penalty_and_of_no_other_condition(table, told):
    services.change_character(table.gm, table.noa, {"present": False})
    fight = fights.start(table.gm)
    told()
    fights.change(table.gm, fight, {"outside": {"foes_penalty": 2, "party_penalty_name": "Fog"}})
    assert told() == ["gm"]
    fights.change(table.gm, fight, {"outside": {"party_penalty": 2}})
    assert told() == ["gm", "player"]
    fights.end(table.gm, fight, outcome="won")
    assert told() == ["gm", "player"]
