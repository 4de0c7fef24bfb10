"""What browser tests share. Controls are found by the words on them, in the page's own language."""

from django.conf import settings
from django.utils import translation
from playwright.sync_api import expect

from tests.conftest import pages_as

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


def signed_in(page, member):
    key = pages_as(member).cookies[settings.SESSION_COOKIE_NAME].value
    page.context.add_cookies(
        [{"name": settings.SESSION_COOKIE_NAME, "value": key, "domain": "localhost", "path": "/"}]
    )
    return page


def saved(page):
    expect(page.locator("[data-status]")).to_have_attribute("data-status", "saved")
