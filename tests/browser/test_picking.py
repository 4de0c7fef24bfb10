from playwright.sync_api import expect

from tests.browser.steps import signed_in, until


def test_a_new_check_drops_the_acid_for_willpower_and_enter_saves_the_wanted_chance(open_page, table):
    page = signed_in(open_page("en"), table.gm)
    page.goto(table.page("adventures/checks/new/"))
    expect(page.get_by_role("checkbox", name="Acid")).not_to_be_checked()
    page.get_by_label("Ready-made check").select_option("dodge_spit")
    expect(page.get_by_role("checkbox", name="Acid")).to_be_checked()
    page.get_by_role("radio", name="Willpower").check()
    expect(page.get_by_role("checkbox", name="Acid")).not_to_be_checked()
    expect(page.get_by_label("Skill", exact=True)).to_have_value("")

    page.get_by_label("Wanted chance").fill("50")
    page.keyboard.press("Enter")
    until(page, table.campaign.prepared_checks.exists)
    check = table.campaign.prepared_checks.get()
    assert (str(check), str(check.dice)) == ("Save: Willpower", "1d20")
