import pytest
from playwright.sync_api import expect

from tests.browser.steps import go_to, signed_in, words_in

FITS = """() => {
    const bar = document.querySelector(".top"), page = document.documentElement;
    const small = [...bar.querySelectorAll("a, summary, button")]
        .filter((it) => it.offsetWidth && !it.closest("details > div"))
        .filter((it) => it.offsetWidth < 44 || it.offsetHeight < 44 || it.scrollWidth > it.clientWidth + 1);
    return [bar.offsetHeight < 56, page.scrollWidth <= page.clientWidth, small.map((it) => it.innerText)];
}"""


@pytest.mark.parametrize("language", ["he", "en"])
def test_the_navigation_is_one_row_at_every_width_and_reaches_everything(open_page, table, language):
    say, page = words_in(language), open_page(language)
    table.campaign.name = table.gm.user.username = "The very long name " * 4
    table.campaign.save()
    table.gm.user.save()
    for member in (None, table.player, table.gm):
        (signed_in(page, member) if member else page).goto(table.page("journal/") if member else "/")
        for width in (1200, 860, 420, 360):
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate(FITS) == [True, True, []], (member, width)
    for width, label in ((360, "Bestiary"), (1366, "Members")):
        page.set_viewport_size({"width": width, "height": 700})
        go_to(page, say(label))
        expect(page.locator("h1")).to_have_text(say(label))
