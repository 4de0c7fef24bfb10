"""As much of Playwright's interface as the evening uses, over Selenium.

Playwright drives only its own builds of Firefox and WebKit, and these are the system's.
"""

import time
from pathlib import Path

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import Keys

from tests.browser.conftest import COUNT_TAPS

FIND = Path(__file__).with_name("find.js").read_text()
PATIENCE = 40
NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
WATCH = f"""
if (window.isWatched) return;
window.isWatched = true;
const note = (text) => (sessionStorage.errors = `${{sessionStorage.errors ?? ""}}${{text}}\\n`);
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
{COUNT_TAPS}
"""


class Locator:
    def __init__(self, driver, chain=()):
        self.driver, self.chain = driver, chain

    def _then(self, *step):
        return Locator(self.driver, (*self.chain, step))

    def locator(self, selector, has_text=None):
        return self._then("css", selector, has_text)

    def get_by_role(self, role, name, exact=False):
        return self._then("role", role, name, exact)

    def get_by_label(self, text, exact=False):
        return self._then("label", text, exact)

    def get_by_text(self, text, exact=False):
        return self._then("text", text, exact)

    def or_(self, other):
        return self._then("or", other.chain)

    @property
    def first(self):
        return self._then("first")

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while True:
            found, error = [], None
            try:
                self.driver.execute_script(WATCH)
                if is_so(found := self.driver.execute_script(FIND, self.chain)):
                    return
            except NOT_YET as caught:
                error = caught.msg
            assert time.monotonic() < deadline, f"{self.chain} found {[it['text'] for it in found]}: {error}"
            time.sleep(0.2)

    def until_the_one(self, is_so):
        self.until(lambda found: len(found) == 1 and is_so(found[0]))

    def click(self):
        def clicked(it):
            # WebDriver would scroll it only to the edge, under the bar that is fixed there.
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", it["element"])
            it["element"].click()
            return True

        self.until_the_one(lambda it: it["visible"] and clicked(it))


class Page(Locator):
    def __init__(self, driver, site):
        super().__init__(driver)
        self.site = site
        self.context = self.keyboard = self

    def add_cookies(self, cookies):
        self.goto("/healthz")
        for cookie in cookies:
            self.driver.add_cookie({name: cookie[name] for name in ("name", "value", "path")})

    def goto(self, address):
        self.driver.get(self.site + address)
        self.driver.execute_script(WATCH)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def press(self, key):
        self.type(getattr(Keys, key.upper()))

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text.replace("\n", Keys.ENTER))


class Expect:
    def __init__(self, locator):
        self.until, self.one = locator.until, locator.until_the_one

    def to_have_count(self, count):
        self.until(lambda found: len(found) == count)

    def to_have_text(self, text):
        self.one(lambda it: it["text"] == text)

    def to_contain_text(self, text):
        self.one(lambda it: text in it["text"])

    def not_to_contain_text(self, text):
        self.one(lambda it: text not in it["text"])

    def to_have_attribute(self, name, value):
        self.one(lambda it: it["attributes"].get(name) == value)

    def to_have_value(self, value):
        self.one(lambda it: it["value"] == value)

    def to_be_visible(self):
        self.one(lambda it: it["visible"])

    def to_be_in_viewport(self):
        self.one(lambda it: it["inView"])
