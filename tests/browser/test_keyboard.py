"""No pointer: everything is reached by Tab, focus outlives each swap, and results are spoken."""

from playwright.sync_api import expect

from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from tests.browser.steps import connected, signed_in, taps

MOST_STOPS = 150


def tab_to(page, target):
    expect(target).to_be_attached()
    for _ in range(MOST_STOPS):
        if target.evaluate("(it) => it === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def use(page, name, within=None):
    button = (within or page).get_by_role("button", name=name).first
    tab_to(page, button)
    page.keyboard.press("Enter")
    return button


def test_the_table_is_run_by_keyboard(real_site, open_page, table):
    gm, player = signed_in(open_page("en"), table.gm), signed_in(open_page("en"), table.player)
    gm.goto(table.page("table/"))
    player.goto(table.kariol.get_absolute_url())
    connected(gm, player)
    spoken, seat = gm.locator("#announcer"), gm.locator(f"[data-fighter='{table.noa.pk}']")

    with taps(gm, 0), taps(player, 0):
        use(gm, "Unplanned fight")
        expect(spoken).to_contain_text("Round 1")
        expect(gm.locator("#fight:focus-within")).to_be_visible()
        use(gm, "Challenging")
        expect(spoken).to_contain_text("Easy 50.0%")
        next_round = use(gm, "Next round")
        expect(spoken).to_have_text("Round 2")
        expect(next_round).to_be_focused()

        menu = seat.locator(".menu > summary")
        tab_to(gm, menu)
        gm.keyboard.press("Enter")
        use(gm, "Severe exhaustion", seat)
        expect(spoken).to_contain_text("58.8%")
        expect(menu).to_be_focused()

        tab_to(gm, gm.locator("#calling > summary"))
        gm.keyboard.press("Enter")
        use(gm, "Call the roll")
        turns = player.locator("#turns[aria-live]")
        expect(turns).to_contain_text("Save: Dexterity")
        link = seat.get_by_role("link", name="Noa")
        tab_to(gm, link)
        tab_to(player, turns.get_by_label("The total of real dice"))
        player.keyboard.type("5\n")
        expect(turns).to_contain_text("Success")
        expect(turns).to_be_focused()
        expect(spoken).to_contain_text("5 against 17")
        expect(link).to_be_focused()


def test_an_encounter_is_planned_by_keyboard(open_page, table):
    create_entry(Creature, table.gm, name="Priest", tier="deadly")
    page = signed_in(open_page("en"), table.gm)
    page.goto(create_encounter(table.gm, name="Temple").get_absolute_url())
    spoken = page.locator("#dock[role=status]")

    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_label("Search for a creature…"))
    use(page, "Priest")
    expect(spoken).to_contain_text("150.0%")
    expect(page.get_by_role("button", name="One more", exact=True)).to_be_focused()

    use(page, "Leave it so")
    expect(page.locator("[data-acknowledged]")).to_be_visible()
    expect(page.locator("#result:focus, #result :focus")).to_have_count(1)
    use(page, "One band easier")
    expect(spoken).not_to_contain_text("150.0%")
    expect(page.locator("main :focus")).to_have_count(1)
