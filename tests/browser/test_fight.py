"""Two worms and four goblins, with a GM and two phones. Nothing scrolls, and the taps are counted."""

from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.catalogues.services import create_entry
from campaign.characters.services import change_character, create_character, save_condition
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from rules import READY_MADE, Dice
from tests.browser.steps import connected, press, signed_in, taps

FOES = {"Worm 1": 34, "Worm 2": 34, "Goblin 1": 9, "Goblin 2": 9, "Goblin 3": 9, "Goblin 4": 9}
SCROLLED = "scrollY + [...document.querySelectorAll('main *')].reduce((sum, it) => sum + it.scrollTop, 0)"
OVERFLOW = (
    "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
)


def hit_points(full):
    return [{"name": "HP", "value": full, "maximum": full}]


def prepare(table):
    gm = table.gm
    for character in (
        table.kariol,
        table.noa,
        *(create_character(gm, name=it) for it in ("Dana", "Itai", "Gil")),
    ):
        change_character(gm, character, {"counters": hit_points(30)})
    worm = create_entry(
        Creature,
        gm,
        name="Worm",
        tier="challenging",
        counters=hit_points(34),
        free_fields=[{"name": "Armour", "value": "14"}, {"name": "Bite", "value": "1d8+2"}],
        notes="Hides under the moss until someone steps close. **Flees from fire.**",
    )
    goblin = create_entry(Creature, gm, name="Goblin", tier="rabble", counters=hit_points(9))
    burn = save_condition(gm, name="Acid burn", effects=[{"value": -2}], rounds=3)
    spit = {
        "check": READY_MADE["dodge_spit"],
        "dice": Dice(3, 12),
        "on_failure": "2d6 damage",
        "condition": burn,
    }
    create_check(gm, creature=worm, name="Acid spit", **spit)
    foes = [
        {"creature": it.pk, "name": it.name, "tier": it.tier, "count": n}
        for it, n in ((worm, 2), (goblin, 4))
    ]
    adventure, nest = create_adventure(gm), create_encounter(gm, name="The nest", foes=foes)
    add_scene(gm, adventure, read_aloud="The moss heaves.", gm_notes="The goblins feed them.", encounter=nest)
    return adventure


def in_sight(page, *things):
    """Whole, with nothing scrolled to get there, and not under a phone's tabs."""
    for thing in things:
        expect(thing).to_be_in_viewport(ratio=0.99)
        for tabs in page.locator(".tabs:visible").all():
            box = thing.bounding_box()
            assert box["y"] + box["height"] <= tabs.bounding_box()["y"]
    assert page.evaluate(SCROLLED) == 0


def type_into(box, text):
    box.click()
    box.page.keyboard.type(f"{text}\n")


def test_a_fight_runs_from_a_creatures_card_to_the_last_foe_down(real_site, open_page, table):
    gm = signed_in(open_page("en"), table.gm)
    gm.set_viewport_size({"width": 1366, "height": 768})
    gm.goto(prepare(table).get_absolute_url())
    press(gm, "Start at the table")
    kariol, noa = phones = [
        signed_in(open_page("en", phone=True), it.player) for it in (table.kariol, table.noa)
    ]
    for phone, character in zip(phones, (table.kariol, table.noa), strict=True):
        phone.set_viewport_size({"width": 360, "height": 700})
        phone.goto(character.get_absolute_url())
    connected(gm, *phones)
    rows, card, call = (
        gm.locator("#combatants"),
        gm.locator("#rolling [data-card]"),
        gm.locator("[data-call]"),
    )

    def row(name):
        return rows.locator("> li").filter(has=gm.get_by_text(name, exact=True))

    def whole_table_in_sight(*more):
        in_sight(gm, gm.locator("#scene"), gm.locator("#showing"), rows, row("Goblin 4"), card, *more)
        assert gm.evaluate(OVERFLOW) == [0, 0]

    in_sight(gm, gm.locator("#party"))
    with taps(gm, 1):
        press(gm, "Start: The nest")
    expect(rows.locator("> li")).to_have_count(5 + len(FOES))
    expect(card).to_contain_text("Flees from fire.")
    whole_table_in_sight(row("Kariol").get_by_role("link", name="Dexterity 17"))

    with taps(gm, 1):
        press(gm, "First turn")
    expect(kariol.locator("[data-turn]")).to_contain_text("Your turn")
    expect(noa.locator("main")).not_to_contain_text("Worm")
    with taps(gm, 1):
        press(row("Worm 1"), "Unseen")
    expect(noa.locator("#seen-fight")).to_contain_text("Worm")

    with taps(gm, 1):
        card.get_by_role("button", name="Acid spit").click()
    whole_table_in_sight(call)
    for phone in phones:
        asked = phone.locator("[data-call]")
        in_sight(
            phone, phone.locator(".main-counter"), asked, asked.get_by_role("button", name="Roll", exact=True)
        )
    for phone, total in ((kariol, 19), (noa, 30)):
        with taps(phone, 1):
            type_into(phone.locator("[data-call] [name=total]"), total)
    for name, total in (("Dana", 36), ("Itai", 3), ("Gil", 3)):
        with taps(gm, 1):
            type_into(call.locator("li", has_text=name).locator("[name=total]"), total)
    expect(call.locator("[data-verdict]")).to_have_count(5)
    expect(call.locator("[data-verdict=failure]")).to_have_count(2)

    with taps(gm, 1):
        call.get_by_role("button", name="2d6").click()
    expect(gm.locator("#latest [data-throw]")).to_contain_text("2d6")
    with taps(gm, 1):
        call.get_by_role("button", name="Give Acid burn to").click()
    expect(noa.locator("#pills")).to_contain_text("Acid burn")
    expect(row("Dana").locator(".pills")).to_contain_text("Acid burn")
    expect(row("Kariol").locator(".pills")).not_to_contain_text("Acid burn")
    with taps(gm, 1):
        type_into(row("Noa").locator("> form .amount"), 11)
    expect(noa.locator(".main-counter strong")).to_have_text("19")
    in_sight(noa, noa.locator(".main-counter"), noa.locator("#pills"))
    with taps(noa, 1):
        type_into(noa.locator(".main-counter .amount"), "+4")
    expect(row("Noa").locator(".tally strong")).to_have_text("23")

    with taps(gm, 1):
        press(gm, "Next turn")
    expect(noa.locator("[data-turn]")).to_contain_text("Your turn")
    for name, full in FOES.items():
        expect(row(name).locator(".tally strong")).to_have_text(str(full))
        with taps(gm, 2):
            type_into(row(name).locator("> form .amount"), full)
            press(row(name), "Down?")
        expect(row(name)).to_contain_class("beaten")
    expect(kariol.locator("#seen-fight")).to_contain_text("Down")
    expect(kariol.locator("main")).not_to_contain_text("Goblin")
    in_sight(gm, rows)

    gm.set_viewport_size({"width": 1024, "height": 768})
    assert gm.evaluate(OVERFLOW) == [0, 0]


def test_a_trap_between_fights_is_called_thrown_and_counted_with_nothing_scrolled(
    real_site, open_page, table
):
    adventure = prepare(table)
    pit = {"check": READY_MADE["jump_pit"], "dice": Dice(3, 12), "on_failure": "2d6 damage"}
    create_check(table.gm, scene=adventure.scenes.get(), name="The pit", **pit)
    gm = signed_in(open_page("en"), table.gm)
    gm.set_viewport_size({"width": 1366, "height": 768})
    gm.goto(adventure.get_absolute_url())
    press(gm, "Start at the table")
    gm.get_by_role("button", name="The pit").click()
    with taps(gm, 1):
        gm.locator("[data-call]").get_by_role("button", name="2d6").click()
    seat = gm.locator(f"#party [data-character='{table.noa.pk}']")
    with taps(gm, 1):
        type_into(seat.locator(".amount"), 7)
    expect(seat.locator(".tally strong")).to_have_text("23")
    in_sight(gm, gm.locator("#party"), gm.locator("#latest [data-throw]"), gm.locator("#quick-note"))
