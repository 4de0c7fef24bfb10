"""Long texts: pasting, linking, editing in place, and a link at the table."""

import pytest
from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure
from campaign.journal.services import create_page
from campaign.table.services.fights import set_stage
from tests.browser.steps import press, refreshed, saved, signed_in

PASTE = """(area, [html, plain]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    clipboardData.setData("text/plain", plain);
    area.value = "";
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    return area.value;
}"""
# In the shape of what Google Docs copies: all of it inside a `b` that is not bold.
DOCS = """<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">
<h2 dir="ltr"><span style="font-weight:400">The mill</span></h2>
<p dir="ltr"><span style="font-weight:400">A </span><span style="font-weight:700">cold </span>
<span style="font-weight:400;font-style:italic">wind</span><span>, 2*3, </span>
<a href="https://example.test/a"><span style="text-decoration:underline">a map</span></a></p><br>
<ul><li aria-level="1"><p><span>Cellar</span></p></li>
<ul><li aria-level="2"><p><span style="text-decoration:line-through">Gold</span></p></li></ul></ul>
<div><table><tbody><tr><td><p>d6</p></td><td><p>Found</p></td></tr>
<tr><td><p>1</p></td><td><p>Flour</p><p>mice</p></td></tr></tbody></table></div></b>"""
AS_MARKDOWN = """## The mill

A **cold** *wind*, 2\\*3, [a map](https://example.test/a)

- Cellar
  - ~~Gold~~

| d6 | Found |
| --- | --- |
| 1 | Flour<br>mice |"""


@pytest.mark.slow
def test_a_gm_pastes_links_restores_and_opens_a_link_at_the_table(open_page, table):
    miller = create_page(table.gm, name="Old Miller", text="He lives by [[The pool]].")
    scene = add_scene(table.gm, create_adventure(table.gm), name="The pool", read_aloud="**First** words")
    page = signed_in(open_page("en"), table.gm)
    page.goto(scene.get_absolute_url())
    part, area = page.locator(".in-place").first, page.get_by_label("To read aloud")
    expect(part.locator("strong")).to_be_visible()
    press(part, "Edit")
    assert area.evaluate(PASTE, [DOCS, "The mill"]) == AS_MARKDOWN
    # The source of a note is left to the browser.
    assert area.evaluate(PASTE, ["<p><b>x</b></p>", "**x** [[y]]"]) == ""

    area.fill("Ask ")
    area.press_sequentially("[[mil")
    expect(page.get_by_role("option", name="Old Miller")).to_be_visible()
    page.keyboard.press("Enter")
    expect(area).to_have_value("Ask [[Old Miller]]")
    page.keyboard.type(" of [[Nobody]]")
    saved(page)
    refreshed(page)
    expect(part.locator(".drawn")).to_be_hidden()
    press(part, "Done")
    expect(part.get_by_role("link", name="Old Miller")).to_be_visible()
    expect(page.locator(".sources")).to_contain_text("Old Miller")

    set_stage(table.gm, {"scene": scene})
    page.goto(table.page("table/"))
    press(page.locator(".aloud"), "Old Miller")
    peek = page.locator("#peek")
    refreshed(page)
    expect(peek).to_contain_text("He lives by")
    press(peek, "Show to everyone")
    expect(peek).to_be_hidden()
    assert page.url.endswith("/table/")

    page.goto(scene.get_absolute_url())
    press(page, "Versions of the text")
    page.locator(".version summary").last.click()
    press(page, "Restore this version")
    expect(part.locator("strong")).to_have_text("First")
    miller.refresh_from_db()
    assert miller.everyone
