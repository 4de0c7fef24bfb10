"""Playing a creature from its card, and throwing plain dice."""

from playwright.sync_api import expect

from campaign.adventures.services import create_check
from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.table.models import CreatureRoll, RollCall, Throw
from campaign.table.services import fights
from rules import READY_MADE, Dice
from tests.browser.steps import press, refreshed, signed_in, words_in


def taps(page):
    return page.evaluate("+(sessionStorage.taps ?? 0)")


def test_a_gm_plays_a_creature_from_its_card_and_a_player_throws(table, open_page):
    worm = create_entry(
        Creature,
        table.gm,
        name="Moss worm",
        tier="challenging",
        ranged=True,
        notes="Hides under the moss until someone steps close. **Flees from fire**, for 1d4 rounds.",
        attributes={"wisdom": 7, "strength": 16},
        free_fields=[{"name": "Armour", "value": "14"}, {"name": "Bite", "value": "1d8+2"}],
        counters=[{"name": "HP", "value": 34, "maximum": 34}],
    )
    spit = {"check": READY_MADE["dodge_spit"], "dice": Dice(3, 12), "on_failure": "2d6 damage"}
    create_check(table.gm, creature=worm, name="Acid spit", **spit)
    foes = [{"creature": worm.pk, "name": worm.name, "tier": worm.tier, "count": 2}]
    fights.start(table.gm, create_encounter(table.gm, foes=foes))

    gm = signed_in(open_page("en"), table.gm)
    gm.goto(table.page("table/"))
    card = gm.locator("[data-card]")
    expect(card).to_contain_text("Moss worm 1")
    press(card, "1d8+2")
    expect(gm.locator("[data-throw]")).to_contain_text("Bite · 1d8+2")
    card.locator("[name=prepared]").click()
    expect(gm.get_by_role("heading", name="Acid spit")).to_be_visible()
    assert taps(gm) == 2
    card.locator("#card-wisdom > summary").click()
    card.locator("#card-wisdom [value='2d10']").click()
    expect(gm.locator("[data-creature-roll]")).to_contain_text("against 7")
    assert (RollCall.objects.get().name, CreatureRoll.objects.get().private) == ("Acid spit", True)

    card.get_by_role("link", name="Moss worm 1").click()
    gm.locator("label:has(#attribute-strength)").click()
    expect(gm.locator("[data-rating]")).to_have_text("16")
    gm.locator("label:has(#attribute-wisdom)").click()
    expect(gm.locator("[data-rating]")).to_have_text("7")
    gm.locator("#rung-1d20").click()
    expect(gm.locator("[data-chance]")).to_have_text("35.0%")
    press(gm, "Roll openly")
    expect(gm.locator("[data-creature-roll]")).to_have_count(2)
    assert CreatureRoll.objects.values_list("dice_sides", "number", "private").first() == (20, 1, False)

    player, say = signed_in(open_page(phone=True), table.player), words_in("he")
    player.goto(table.kariol.get_absolute_url())
    player.fill("#throw-dice", "2ק6+")
    press(player, say("Throw for the GM alone"))
    expect(player.get_by_text("סימן שאין אחריו כלום")).to_be_visible()
    expect(player.locator("#throw-dice")).to_have_value("2ק6\u200f+")
    player.fill("#throw-dice", "2ק6+3")
    player.keyboard.press("Enter")
    expect(player.locator("[data-throw]")).to_contain_text("2ק6\u200f+3")
    expect(player.locator("[data-total]")).to_have_text(str(Throw.objects.get(private=False).total))
    refreshed(gm)
    expect(gm.locator("[data-throw]")).to_have_count(2)
