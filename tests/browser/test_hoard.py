import pytest
from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure
from campaign.catalogues.services import create_entry
from campaign.items.models import Item
from campaign.table.services import fights
from tests.browser.steps import connected, press, signed_in, taps

PHONE = {"width": 360, "height": 700}


@pytest.mark.slow
def test_a_hoard_goes_from_a_scene_to_the_stash_and_on_to_two_phones(real_site, open_page, table):
    create_entry(Item, table.gm, name="Healing potion", consumable=True)
    scene = add_scene(table.gm, create_adventure(table.gm), name="The vault")
    fights.set_stage(table.gm, {"scene": scene})
    gm = signed_in(open_page("en"), table.gm)
    kariol, noa = (signed_in(open_page("en"), it) for it in (table.player, table.other_player))
    for phone, character in ((kariol, table.kariol), (noa, table.noa)):
        phone.set_viewport_size(PHONE)
        phone.goto(f"{character.get_absolute_url()}#gear")

    gm.goto(scene.get_absolute_url())
    gm.get_by_label("Add treasure").fill("3 heal")
    gm.get_by_role("button", name="Healing potion ×3").click()
    expect(gm.locator("#treasure")).to_contain_text("Healing potion")
    gm.get_by_label("Add treasure").fill("120 gold")
    gm.get_by_label("Add treasure").press("Enter")
    expect(gm.locator("#treasure")).to_contain_text("gold")
    gm.goto(table.page("table/"))
    connected(gm, kariol, noa)
    for row in gm.locator("#treasure .row").all():
        row.locator("summary").click()
        press(row, "The party's stash")
        expect(row).to_contain_text("Given to: The party's stash")
    expect(gm.locator("#treasure .menu")).to_have_count(0)

    def take(phone, name, amount):
        row = phone.locator("#stash .row", has_text=name)
        row.locator("summary.button").click()
        row.get_by_label("How many").fill(amount)
        row.get_by_role("button", name="Take for").dblclick()

    take(kariol, "gold", "70")
    expect(noa.locator("#stash .row", has_text="gold").locator("[data-quantity]")).to_have_text("50")
    take(noa, "gold", "70")
    expect(noa.get_by_text("the amount left is 50")).to_be_visible()
    take(noa, "gold", "")
    take(kariol, "potion", "")
    potions = kariol.locator("#bag .row", has_text="potion")
    expect(potions).to_contain_text("3 pieces")
    kariol.get_by_role("link", name="Rolls").click()
    with taps(kariol, 2):
        kariol.get_by_role("link", name="Gear").click()
        potions.get_by_role("button", name="Use").click()
    expect(potions).to_contain_text("2 pieces")
    with taps(kariol, 2):
        potions.locator("summary.button").click()
        press(potions, "Noa")
    expect(noa.locator("#bag .row")).to_contain_text(["gold 50", "Healing potion 2 pieces"])
    expect(kariol.locator("#bag .row")).to_contain_text(["gold 70"])
    expect(kariol.locator("#stash")).to_contain_text("Empty")
