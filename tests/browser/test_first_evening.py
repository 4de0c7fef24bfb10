import pytest
from playwright.sync_api import expect

from tests.browser.steps import go_to, press, saved, sign_up, words_in


@pytest.mark.usefixtures("book_items")
@pytest.mark.parametrize(
    ("language", "direction", "dice"),
    [("he", "rtl", "4ק10"), pytest.param("en", "ltr", "4d10", marks=pytest.mark.slow)],
)
def test_from_sign_up_to_a_live_rating_and_a_rated_encounter(open_page, language, direction, dice):
    say = words_in(language)
    gm, player = open_page(language), open_page(language, phone=True, dark=True)

    gm.goto("/")
    expect(gm.locator("html")).to_have_attribute("dir", direction)
    press(gm, say("Start a campaign"))
    sign_up(gm, say, "maya", "Sign up")
    gm.get_by_label(say("Campaign name")).fill("מערת הטחב")
    press(gm, say("Create the campaign"))
    press(gm, say("Invite players"))
    press(gm, say("Make an invitation link"))

    player.goto(gm.get_by_label(say("Invitation link"), exact=True).input_value())
    sign_up(player, say, "יואב", "Sign up and join")
    press(player, say("New character"))
    player.get_by_label(say("Character name")).fill("Kariol")
    player.get_by_label(say("Dexterity")).fill("17")
    player.get_by_label(say("Athletics")).fill("3")
    press(player, say("Save"))
    player.get_by_role("link", name=say("Dodge acid spit")).click()
    rating, chance = player.locator("[data-rating]"), player.locator("[data-chance]")
    expect(rating).to_have_text("23")
    expect(chance).to_have_text("73.8%")

    press(gm, say("Party"))
    press(gm, "Kariol")
    gm.get_by_label(say("Ready-made check")).select_option(label=say("Dodge acid spit"))
    gm.get_by_label(say("Give an item…")).fill(say("Acid"))
    expect(gm.locator("#found-items > li")).to_have_count(1)
    press(gm, say("Give"))
    expect(gm.locator("[data-rating]")).to_have_text("25")

    player.get_by_label(say("Ready-made check")).select_option(label=say("Resist fear"))
    expect(rating).to_have_text("10")
    player.get_by_label(say("Ready-made check")).select_option(label=say("Dodge acid spit"))
    expect(rating).to_have_text("25")
    expect(player.locator("#rating")).to_contain_text(say("Acid-resistance ring"))
    player.get_by_text(say("Skill, modifier and more")).click()
    player.get_by_label(say("Dice"), exact=True).fill(dice)
    expect(chance).to_have_text("72.2%")
    player.get_by_role("checkbox", name=say("Acid")).uncheck()
    expect(rating).to_have_text("23")
    expect(player.get_by_label(say("Ready-made check"))).to_have_value("")

    go_to(gm, say("Encounters"))
    press(gm, say("New encounter"))
    now, warnings = gm.locator("[data-reading=now]"), gm.locator("[data-warning]")
    for tier, band, percent, warning in [
        ("Rabble", "Pathetic", "30.0%", "It may not count"),
        ("Routine", "Hard", "80.0%", "Hard, for an ordinary fight"),
        ("Rabble", "Dangerous", "110.0%", "Characters may die"),
        ("Deadly", "Too deadly", "410.0%", "Too deadly to fight"),
    ]:
        gm.locator(".tiers").get_by_role("button", name=say(tier)).click()
        expect(now).to_contain_text(f"{say(band, 'band')} {percent}")
        expect(warnings).to_contain_text([say(warning)])

    gm.get_by_role("radio", name=say("Survive")).check()
    expect(warnings).to_contain_text([say("Nothing ends this fight")])
    gm.get_by_label(say("Way out")).fill("The tide")
    expect(warnings).to_have_count(0)
    saved(gm)
    gm.reload()
    expect(now).to_contain_text("410.0%")
    expect(gm.get_by_label(say("Way out"))).to_have_value("The tide")
