import pytest
from playwright.sync_api import expect

from campaign.characters import services
from campaign.characters.services import give
from tests.browser.steps import signed_in, words_in

LOADED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map(({ name, transferSize }) => [name, transferSize])"""


@pytest.mark.parametrize("language", ["he", "en"])
def test_a_first_visit_to_a_sheet_is_under_300_kb_and_the_next_fetches_no_file(
    open_page, table, book_items, language
):
    for item in book_items.values():
        give(table.gm, table.kariol, item)
    page = signed_in(open_page(language, phone=True), table.player)

    def visit():
        page.goto(table.kariol.get_absolute_url())
        page.evaluate("document.fonts.ready")
        return dict(page.evaluate(LOADED))

    first = visit()
    assert len([name for name in first if name.endswith(".woff2") and first[name]]) == 2
    assert sum(first.values()) < 300_000
    assert [name for name, size in visit().items() if size and "/static/" in name] == []


def test_a_failed_action_says_so(open_page, table, monkeypatch):
    say = words_in("he")
    page = signed_in(open_page(), table.player)
    page.goto(table.kariol.get_absolute_url())
    monkeypatch.setattr(services, "change_character", None)
    page.locator("button[name=exhaustion][value=severe]").click()
    expect(page.locator("#toast")).to_have_text(say("Something went wrong on the server. Please try again."))
