from playwright.sync_api import expect

from campaign.characters.services import save_condition
from campaign.table import access
from campaign.table.services import rolls
from rules import READY_MADE, Dice
from tests.browser.steps import signed_in, taps


def test_conditions_are_given_and_taken_back_without_leaving_the_table(open_page, table):
    burn = save_condition(table.gm, name="Acid burn", effects=[{"value": -2}])
    call = rolls.call_for(table.gm, check=READY_MADE["dodge_spit"], dice=Dice(3, 12), condition=burn)
    for character in (table.kariol, table.noa):
        rolls.roll(table.gm, access.roll_call(table.gm, call.pk), character.pk, 36)
    page = signed_in(open_page("en"), table.gm)
    page.goto(table.page("table/"))
    burns = page.get_by_role("button", name="Clear: Acid burn")
    with taps(page, 2):
        page.get_by_role("button", name="Give Acid burn to Kariol, Noa").click()
        expect(burns).to_have_count(2)
        page.get_by_role("button", name="Undo").click()
        expect(burns).to_have_count(0)

    menu = page.locator(f"#strikes-{table.noa.pk}")
    for label in ("Exhaustion or condition", "New condition"):
        menu.get_by_text(label, exact=True).click()
    menu.get_by_label("Hidden").check()
    menu.get_by_label("Name").fill("Limp")
    menu.get_by_label("Name").press("Enter")
    page.get_by_role("button", name="Reveal").click()
    expect(page.get_by_role("button", name="Clear: Limp")).to_be_visible()
    menu.get_by_text("Exhaustion or condition").click()
    expect(menu.get_by_label("Hidden")).not_to_be_checked()
