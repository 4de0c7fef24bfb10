"""Adding pictures by hand, through mishaps, and looking closely at one."""

import pytest
from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure
from campaign.characters.services import change_character
from campaign.pictures.models import Picture
from tests.browser.steps import press, refreshed, signed_in, until
from tests.pictures.files import new_picture, plain

HAND_OVER = """(target, [how, bytes, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "image.png"));
    if (text) data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    target.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


def choose(page, content, name="map.png"):
    page.get_by_label("Add a picture").set_input_files({"name": name, "mimeType": "", "buffer": content})


@pytest.mark.slow
def test_pictures_are_chosen_pasted_and_dropped_and_outlast_a_lost_connection(open_page, table):
    page = signed_in(open_page("en"), table.gm)
    page.goto(add_scene(table.gm, create_adventure(table.gm)).get_absolute_url())
    shown, uploads, notes = (page.locator(it) for it in (".photo", ".uploads", "[name=gm_notes]"))
    choose(page, plain())
    notes.evaluate(HAND_OVER, ["paste", list(plain("white")), "Text from a word processor"])
    notes.evaluate(HAND_OVER, ["paste", list(plain("blue")), ""])
    page.locator("h1").evaluate(HAND_OVER, ["drop", list(plain("green")), ""])
    expect(uploads).to_be_empty()
    expect(shown).to_have_count(3)

    choose(page, b"<svg/>", "<b>.svg")
    expect(uploads).to_contain_text("<b>.svg: This is an SVG drawing")
    page.context.set_offline(True)
    choose(page, plain("gold"))
    expect(uploads).to_contain_text("No connection.")
    # It arrives, and its answer is lost.
    page.route("**/pictures/add/", lambda route: (route.fetch(), route.abort()), times=1)
    page.context.set_offline(False)
    expect(shown).to_have_count(4)
    expect(uploads).to_be_empty()
    assert Picture.objects.count() == 4

    page.get_by_label("Remove the picture").first.dblclick()
    expect(shown).to_have_count(3)
    press(uploads, "Undo")
    expect(shown).to_have_count(4)


def test_a_picture_fills_a_phone_and_follows_the_fingers(open_page, table):
    change_character(table.gm, table.kariol, {"picture": new_picture(table.gm)})
    page = signed_in(open_page("en", phone=True), table.player)
    page.goto(table.kariol.get_absolute_url())
    press(page, "Picture: Kariol")
    image, screen = page.locator("#viewer img"), page.viewport_size["width"]
    session = page.context.new_cdp_session(page)

    def touch(*steps):
        for kind, places in zip(("touchStart", "touchMove", "touchEnd"), (*steps, ()), strict=True):
            points = [{"id": finger, "x": x, "y": 300} for finger, x in enumerate(places)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def comes_to(x, width):
        until(page, lambda: [round(image.bounding_box()[it]) for it in ("x", "width")] == [x, width])

    comes_to(0, screen)
    touch((60, 140), (20, 180))
    comes_to(-100, 2 * screen)
    refreshed(page)
    touch((200,), (150,))
    comes_to(-150, 2 * screen)
    page.keyboard.press("0")
    comes_to(0, screen)

    change_character(table.gm, table.kariol, {"picture": None})
    refreshed(page)
    expect(page.locator("#viewer")).to_be_hidden()


@pytest.mark.slow
def test_a_new_page_takes_pictures_and_keeps_its_text_when_one_is_refused(open_page, table):
    page = signed_in(open_page("en"), table.player)
    page.goto(table.page("journal/new/"))
    page.locator("[name=name]").fill("The cave")
    choose(page, b"<svg/>")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("This is an SVG drawing")
    choose(page, plain())
    page.locator("h1").evaluate(HAND_OVER, ["drop", list(plain("green")), ""])
    press(page, "Save")
    expect(page.locator("h1")).to_have_text("The cave")
    expect(page.locator(".photo")).to_have_count(2)
