"""What browser tests share. Controls are found by the words on them, in the page's own language."""

import re
from contextlib import contextmanager

from django.conf import settings
from django.utils import translation
from playwright.sync_api import expect

from tests.conftest import PASSWORD, pages_as

expect.set_options(timeout=15_000)


def words_in(language):
    def say(text, context=None):
        with translation.override(language):
            return translation.pgettext(context, text) if context else translation.gettext(text)

    return say


def press(scope, label):
    either = scope.get_by_role("button", name=label, exact=True).or_(
        scope.get_by_role("link", name=label, exact=True)
    )
    either.first.click()


def choose(page, label):
    """From the page's menu of rare actions."""
    page.locator("#page-menu > summary").click()
    press(page.locator("#page-menu"), label)


def go_to(page, label):
    """By the top bar, through the menu that holds the link at this width."""
    bar, link = page.locator(".top"), page.locator("a", has_text=re.compile(rf"^\s*{re.escape(label)}\s*$"))
    bar.wait_for()
    if not bar.locator(link).filter(visible=True).count():
        bar.locator("details").filter(has=link, visible=True).locator("summary").click()
    bar.locator(link).filter(visible=True).click()


def signed_in(page, member):
    key = pages_as(member).cookies[settings.SESSION_COOKIE_NAME].value
    page.context.add_cookies(
        [{"name": settings.SESSION_COOKIE_NAME, "value": key, "domain": "localhost", "path": "/"}]
    )
    return page


def saved(page):
    expect(page.locator("[data-status]")).to_have_attribute("data-status", "saved")


def refreshed(page):
    """As on news from the server, which only a `real_site` can stream."""
    page.evaluate("""() => new Promise((done) => {
        document.addEventListener("refreshed", () => done());
        refresh.soon();
    })""")


def until(page, is_so):
    for _ in range(300):
        if answer := is_so():
            return answer
        page.wait_for_timeout(50)
    raise AssertionError("It never came to be so.")


def kept_on_device(page):
    """The drafts, and the writes that are waiting."""
    stored = page.context.storage_state()["origins"]
    return [
        it["value"] for site in stored for it in site["localStorage"] if it["name"].startswith("melestra:")
    ]


def unfold(page):
    """Opens every section, and shows all of a phone's tabs at once."""
    page.evaluate("""() => {
        for (const it of document.querySelectorAll("details:not(.menu, .panel)")) it.open = true;
        const tabs = new CSSStyleSheet({ media: "(width < 900px)" });
        tabs.replaceSync(".tab { display: flex !important }");
        document.adoptedStyleSheets = [tabs];
    }""")


def connected(*pages):
    for page in pages:
        expect(page.locator("#connection")).to_have_attribute("data-state", "live")


@contextmanager
def taps(page, count):
    """The pointer goes down exactly this often, on however many pages."""
    page.evaluate("sessionStorage.taps = 0")
    yield
    assert int(page.evaluate("sessionStorage.taps")) == count


def sign_up(page, say, username, button):
    page.get_by_label(say("Username")).fill(username)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    press(page, say(button))


def expect_band(page, band, reading="planned"):
    # Where the two agree there is one reading, which is "now".
    shown = page.locator("[data-reading]" if reading == "planned" else "[data-reading=now]").first
    expect(shown).to_have_attribute("data-band", band)


def aim_for(page, band):
    page.locator(f"[name=draw-band][value={band}]").check()


def write_scene(page, say, name, band=None):
    """From the adventure's page, its last scene, or that scene's planner."""
    press(page, say("New scene"))
    expect(page.locator("#id_name")).to_have_value(re.compile(r"\d$"))
    page.locator("#id_name").fill(name)
    page.get_by_label(say("To read aloud")).fill(f"**{name}**")
    saved(page)
    if band:
        press(page, say("Plan an encounter"))
        aim_for(page, band)
        page.locator("[data-mix] button").first.click()
        expect_band(page, band)
        saved(page)
