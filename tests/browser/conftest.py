"""A real browser on the live server. A script error or a CSP violation in any page fails the test."""

from contextlib import suppress
from pathlib import Path

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.test.testcases import FSFilesHandler
from playwright.sync_api import Error, sync_playwright

from scripts import chromium
from tests.real_site import RealSite

HERE = Path(__file__).parent
CONTEXTS = pytest.StashKey[list]()
ERRORS = pytest.StashKey[list]()

LOCALES = {"he": "he-IL", "en": "en-US"}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
COUNT_TAPS = """
addEventListener("pointerdown", () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true);
"""
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`)));
"""


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    finally:
        for context in item.stash.get(CONTEXTS, []):
            for page in context.pages:
                with suppress(Error):  # the page is navigating or closing
                    page.evaluate("new Promise(resolve => setTimeout(resolve))")  # collects pending errors
        if errors := item.stash.get(ERRORS, []):
            pytest.fail("Errors in the browser:\n" + "\n".join(errors), pytrace=False)


@pytest.fixture(scope="package")
def browser():
    """Playwright leaves an event loop running in this thread, so it lives only for this folder's tests."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and would refuse every query.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        # The live server would serve static files itself, uncompressed and not to be kept.
        # Its handler of media would too, from the working directory.
        for handler in (StaticFilesHandler, FSFilesHandler):
            patch.setattr(handler, "_should_handle", lambda *_: False)
        program = chromium.find(playwright)
        if program is None:
            pytest.skip(f"No browser was found. {chromium.HOW_TO_GET_ONE}")
        try:
            launched = playwright.chromium.launch(executable_path=program, args=chromium.OPTIONS)
        except Error as error:
            pytest.skip(
                f"{program} does not start ({error.message.splitlines()[0]}). {chromium.HOW_TO_GET_ONE}"
            )
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def _shared_site(django_db_setup, tmp_path_factory):
    shared = RealSite(tmp_path_factory.mktemp("server") / "data")
    yield shared
    shared.site.close()


@pytest.fixture
def real_site(_shared_site, transactional_db):
    """One for all of this folder's tests, since it takes longer to start than most of them to run."""
    return _shared_site if _shared_site.is_running() else _shared_site.start()


@pytest.fixture
def open_page(request, browser, live_server, transactional_db):
    """Each call gives a blank page with cookies of its own; `page.goto("/")` reaches the site.

    That is the `real_site` if the test has one, since Django's own test server cannot stream.
    """
    site = request.getfixturevalue("real_site") if "real_site" in request.fixturenames else live_server
    contexts = request.node.stash[CONTEXTS] = []
    errors = request.node.stash[ERRORS] = []

    def open_page(language="he", phone=False, dark=False, service_workers="block"):
        context = browser.new_context(
            base_url=site.url,
            locale=LOCALES[language],
            color_scheme="dark" if dark else "light",
            service_workers=service_workers,
            **(PHONE if phone else LAPTOP),
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(REPORT_VIOLATIONS + COUNT_TAPS)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error.message))
        return context.new_page()

    yield open_page
    # Before the database is emptied, so that no request is still using it.
    for context in contexts:
        context.close()
