"""After a change made elsewhere, an open page is the same as a fresh load of it."""

from contextlib import suppress

import pytest

from campaign.accounts.services import make_token
from campaign.adventures import services as adventures
from campaign.adventures.models import Adventure, PreparedCheck, Scene
from campaign.campaigns.models import Member
from campaign.campaigns.services import accept, change_campaign, invite
from campaign.characters import services as characters
from campaign.characters.models import Character, Condition
from campaign.creatures.models import Creature
from campaign.items.models import Item
from campaign.table.models import Fight, RollCall
from campaign.table.services import fights, rolls
from rules import READY_MADE, Dice
from tests.browser.steps import connected, refreshed, signed_in, until
from tests.conftest import api_as, new_user, pages_as
from tests.guards.routes import PAGES
from tests.guards.world import ids_for, plant

# All that a person could see or send, without what differs between any two loads.
SHOWN = """() => {
    if (document.querySelector(".htmx-request, #beside-planner:empty")) return null;
    const OWN = "#notices, #connection, #messages, noscript, [name^=csrf], [name=idempotency_key]";
    const lines = [document.title];
    const walk = (node) => {
        if (node.nodeType === Node.TEXT_NODE) return node.data.trim() && lines.push(node.data.trim());
        if (!node.matches?.(`:not(${OWN})`)) return;
        const isField = node.matches("input, select, textarea, option");
        const apart = isField ? ["value", "checked", "selected"] : ["open"];
        const names = node.getAttributeNames().filter((it) => !apart.includes(it) && node.getAttribute(it));
        const value = node.id === "seen" ? Object.entries(JSON.parse(node.value)).sort() : node.value;
        const attributes = names.sort().map((it) => `${it}=${node.getAttribute(it)}`);
        lines.push([node.tagName, ...attributes, ...(isField ? [value, node.checked] : [])].join(" "));
        if (!node.matches("textarea")) node.childNodes.forEach(walk);
    };
    walk(document.body);
    return lines;
}"""
# Seventy tabs that each ask again every 30 seconds would leave a busy machine no time to open the next.
NO_POLLING = """{
    const later = window.setTimeout;
    window.setTimeout = (run, delay, ...rest) => (delay >= 30000 ? 0 : later(run, delay, ...rest));
}"""


@pytest.fixture
def world(transactional_db):
    return plant()


def change_everything(world):
    ids, gm = world.ids, Member.objects.get(pk=world.members["GM"].pk)
    hero = Character.objects.get(pk=ids["characters"])

    def patch(path, **values):
        response = api_as(gm).patch(f"/api/v1/campaigns/{gm.campaign_id}/{path}", values)
        assert response.status_code == 200, response.content

    change_campaign(gm, {"name": "Renamed", "skills": ["Sailing", *gm.campaign.skills], "bonus_cap": False})
    accept(invite(gm, "player"), new_user("latecomer"))
    make_token(gm.user, "Another token")
    counters = [{"name": "Gold", "value": 9}, *hero.counters]
    changes = {"name": "Zed", "dexterity": 19, "notes": "New", "counters": counters, "free_fields": []}
    characters.change_character(gm, hero, changes | {"skills": {"Sailing": 2}, "exhaustion": "medium"})
    characters.create_character(gm, name="Abe")
    characters.add_book_condition(gm, hero, "poison")
    characters.change_condition(
        gm, Condition.objects.get(pk=ids["conditions"]), {"name": "Jinx", "effects": []}
    )
    patch(f"items/{ids['items']}/", name="Band", effects=[{"value": -1}])
    patch(f"creatures/{ids['creatures']}/", name="Wyrm", tier="deadly", ranged=True)
    foes = [{"tier": "rabble", "count": 4, "ranged": True}, {"tier": "routine", "name": "Bandit"}]
    patch(f"encounters/{ids['encounters']}/", name="Ford", foes={"members": foes}, hint="Smoke")
    adventure, scene = Adventure.objects.get(pk=ids["adventures"]), Scene.objects.get(pk=ids["scenes"])
    adventures.change_adventure(gm, adventure, {"name": "Saga", "gm_notes": "New"})
    adventures.change_scene(gm, scene, {"name": "Gate", "read_aloud": "**Wind**", "rest": True})
    adventures.move_scene(gm, adventures.add_scene(gm, adventure, name="Prologue"), 1)
    check = PreparedCheck.objects.get(pk=ids["checks"])
    adventures.change_check(gm, check, {"name": "Leap", "dice": Dice(2, 12)})
    rolls.roll(gm, RollCall.objects.get(pk=ids["roll-calls"]), hero.pk, 12)
    rolls.call_for(gm, [hero], name="Again", check=READY_MADE["dodge_spit"], dice=Dice(2, 12))
    fight = Fight.objects.get(pk=ids["fights"])
    fights.change(gm, fight, {"round": 3})
    fights.reinforce(gm, fight, {"name": "Wolf", "tier": "routine", "revealed": True})
    # Last, and as a request: that is what tells the GMs of a write.
    patch("table/", scene=scene.pk, shown_text="A door")
    assert Item.objects.filter(name="Band").exists()
    assert Creature.objects.filter(name="Wyrm").exists()


def pages_of(world, who):
    client = pages_as(world.members[who])
    answers = ((url, client.get(url)) for url in (it.url(ids_for(it, world)) for it in PAGES))
    return [
        url for url, it in answers if it.status_code == 200 and not it.streaming and b"<main" in it.content
    ]


def shown(page):
    return until(page, lambda: page.evaluate(SHOWN))


def opened(beside, url):
    page = beside.context.new_page()
    page.goto(url)
    return page


@pytest.mark.slow
@pytest.mark.parametrize("who", ["GM", "player"])
def test_every_open_page_comes_to_equal_a_fresh_load(open_page, world, who):
    fresh = signed_in(open_page("en"), world.members[who])
    fresh.context.add_init_script(NO_POLLING)
    tabs = {url: opened(fresh, url) for url in pages_of(world, who)}
    before = {url: shown(tab) for url, tab in tabs.items()}
    change_everything(world)
    for url, tab in tabs.items():
        fresh.goto(url)
        # Every page of a campaign names it, or what has been renamed in it.
        assert shown(fresh) != before[url] or "/characters/" not in url
        refreshed(tab)
        assert shown(tab) == shown(fresh), url
        tab.close()


def test_the_main_pages_hear_of_it_by_themselves(real_site, open_page, world):
    inside = f"/campaigns/{world.ids['campaigns']}/"
    sheet = "characters/{characters}/"
    paths = {
        "GM": ["table/", "adventures/{adventures}/", "encounters/{encounters}/"],
        "player": [sheet, sheet + "edit/"],
    }
    tabs = []
    for who, theirs in paths.items():
        fresh = signed_in(open_page("en"), world.members[who])
        tabs += [(opened(fresh, inside + path.format_map(world.ids)), fresh) for path in theirs]
    connected(*(tab for tab, _fresh in tabs))
    before = [shown(tab) for tab, _fresh in tabs]
    change_everything(world)
    for (tab, fresh), old in zip(tabs, before, strict=True):
        fresh.goto(tab.url)
        new = shown(fresh)
        assert new != old
        with suppress(AssertionError):
            until(tab, lambda tab=tab, new=new: shown(tab) == new)
        assert shown(tab) == new, tab.url
