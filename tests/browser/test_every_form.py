"""Each form is taken through Back, a double click, no network and a lost answer."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from django.template import engines
from django.template.loaders.filesystem import Loader
from django.test import Client
from playwright.sync_api import Error, expect

from campaign.adventures.services import create_adventure
from campaign.campaigns.models import Member
from campaign.catalogues.models import Catalogue
from campaign.core.recent import Recent
from campaign.core.templatetags import remembering
from campaign.items.models import Item
from campaign.table.models import Fight
from tests.browser.forms import FIRST, LOOKUPS, TEXT, UPLOADS, VIEWS, WRITES
from tests.browser.planted import planted
from tests.browser.steps import kept_on_device, refreshed, signed_in, unfold, until
from tests.conftest import new_user, pages_as
from tests.guards.visits import snapshot

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
ONE_ID = re.compile(r"#[\w-]+")
SHOWN = """(form) => [...form.elements]
    .filter((it) => it.matches("textarea, select, input:not([type=hidden], [type=password], [type=file])"))
    .map((it) => (it.type === "checkbox" || it.type === "radio" ? it.checked : it.value))"""
# A menu floats beside its button, which a person would have in view.
OPEN_MENU = """(form) => {
    for (const menu of document.querySelectorAll("details:is(.menu, .panel)")) {
        if (!menu.contains(form)) continue;
        menu.scrollIntoView({ block: "center" });
        menu.open = true;
    }
}"""
POST = """(values) => {
    const form = document.getElementById("changelist-form");
    for (const [name, value] of Object.entries(values)) {
        for (const it of form.querySelectorAll(`[name=${name}]`)) it.remove();
        form.append(Object.assign(document.createElement("input"), { name, value }));
    }
    form.submit();
}"""


def stored_rows():
    rows = {(model, repr(row)) for (model, _id), row in snapshot().items() if model != "idempotency.Receipt"}
    return rows | {("switched on", repr(it)) for it in Catalogue.campaigns.through.objects.values_list()}


@pytest.fixture
def world(transactional_db, settings):
    settings.SENDS_MAIL = True
    world = planted()
    gm, admin = world.members["GM"], new_user("admin")
    admin.is_staff = admin.is_superuser = True
    admin.save()
    world.members["admin"] = Member(user=admin)
    world.ids["site item"] = Item.objects.create(name="A site's item").pk
    Catalogue.objects.create(name="Moss", published=True)
    create_adventure(gm, archived=True)
    fight = Fight.objects.get(pk=world.ids["fights"])
    fight.plan["purpose"] = "survive"
    fight.save()
    return world


def posted_by(case, world):
    return {name: value.format_map(world.ids) for name, value in case.posted.items()}


def arrive(page, case, world):
    page.goto(case.address.format_map(world.ids))
    if case.posted:
        with page.expect_navigation():
            page.evaluate(POST, posted_by(case, world))


def come_back(page, case, world):
    page.goto("/rules/")
    if case.posted:
        arrive(page, case, world)
    else:
        page.go_back()
    unfold(page)


def control(page, case, selector):
    """Inside the form, or tied to it from elsewhere on the page."""
    tied = (
        page.locator(f"{selector}[form='{case.form.removeprefix('#')}']")
        if ONE_ID.fullmatch(case.form)
        else None
    )
    inside = page.locator(case.form).first.locator(selector)
    return (inside.or_(tied) if tied else inside).first


def fill(page, case, typed):
    # A form in a menu is out of reach until the menu is open.
    part = control(page, case, case.button) if case.form == "#act" else page.locator(case.form).first
    part.evaluate(OPEN_MENU)
    for name, value in typed.items():
        if isinstance(value, list):
            for row in value:
                control(page, case, f"[data-add={name}]:not([data-fill])").click()
                for cell, text in row.items():
                    page.locator(f"[data-rows={name}] > :last-child [name$=-{cell}]").fill(text)
            continue
        field = control(page, case, f"[name={name}]")
        match field.evaluate("it => it.type"):
            case "checkbox" | "radio":
                (field if value is True else control(page, case, f"[name={name}][value={value}]")).check()
            case "select-one":
                field.select_option(value)
            case "file":
                field.set_input_files(value)
            case _:
                field.fill(value)


def shown(page, case):
    return page.locator(case.form).first.evaluate(SHOWN)


@pytest.fixture
def page(open_page, world, case):
    page = open_page("en")
    if case.who != "nobody":
        signed_in(page, world.members[case.who])
    arrive(page, case, world)
    unfold(page)
    return page


class Network:
    """Stands between the page and the server, for what its scripts write."""

    def __init__(self, page):
        self.is_up = False
        self.refused = 0
        self.keys = []
        self.statuses = []
        self.rows_after_each = []
        self.context = page.context
        self.session = page.context.new_cdp_session(page)
        self.session.on("Fetch.requestPaused", self.paused)
        stages = [{"resourceType": "XHR", "requestStage": it} for it in ("Request", "Response")]
        self.session.send("Fetch.enable", {"patterns": stages})

    def come_up(self):
        self.cookies = self.context.cookies()
        self.is_up = True

    def paused(self, event):
        request = {"requestId": event["requestId"]}
        if event["request"]["method"] == "POST" and not self.passes(event):
            self.session.send("Fetch.failRequest", request | {"errorReason": "ConnectionReset"})
            return
        with suppress(Error):  # the page has gone on, and dropped it
            self.session.send("Fetch.continueRequest", request)

    def passes(self, event):
        if "responseStatusCode" not in event:
            self.refused += not self.is_up
            return self.is_up
        self.keys.append(event["request"]["headers"].get("Idempotency-Key"))
        self.statuses.append(event["responseStatusCode"])
        self.rows_after_each.append(stored_rows())
        # Each call of a listener takes a connection of its own from the pool.
        connection.close()
        if len(self.statuses) > 1:
            return True
        # Of the first answer the browser gets nothing, not even a cookie.
        self.context.clear_cookies()
        self.context.add_cookies(self.cookies)
        return False


def tiers(cases):
    return [pytest.param(it, id=str(it), marks=() if it in FIRST else pytest.mark.slow) for it in cases]


@pytest.mark.parametrize("case", tiers(WRITES))
def test_a_form_that_writes_keeps_what_was_typed_and_acts_once(page, world, case):
    network, before = Network(page), stored_rows()
    fill(page, case, case.typed)
    typed = shown(page, case)
    if page.locator("body[data-follows]").count():
        refreshed(page)
    come_back(page, case, world)
    assert shown(page, case) == typed
    # No device keeps these.
    fill(page, case, {name: it for name, it in case.typed.items() if "password" in name or name == "file"})

    if case.button.startswith("input"):
        for _press in range(2):
            control(page, case, case.button).press("Enter")
    elif case.button:
        control(page, case, case.button).dblclick()
    expect(page.get_by_text("No connection.").locator("visible=true").first).to_be_visible()
    assert shown(page, case) == typed
    assert network.refused
    assert stored_rows() == before

    network.come_up()
    until(page, lambda: len(network.rows_after_each) > case.taps)
    assert network.statuses[0] < 400
    assert network.statuses[1] == (401 if case.ends_sign_in else network.statuses[0])
    expect(page.get_by_text("No connection.").locator("visible=true")).to_have_count(0)
    expect(page.locator(".problems:visible, .field-error, .errornote, #toast:not(:empty)")).to_have_count(0)
    if case.writes:
        until(page, lambda: not kept_on_device(page))
        assert (repr(TEXT) in " ".join(row for _model, row in stored_rows())) == (TEXT in str(case.typed))
    # What was typed after an autosave had set out follows it.
    presses = [case.taps] if case.button else [1, 2]
    assert network.keys[0] == network.keys[1]
    assert len(network.keys) - 1 == len(set(network.keys)) in presses
    first, repeated, *_ = network.rows_after_each
    # Signing in again is noted in the account.
    assert not {row for row in first ^ repeated if row[0] != "accounts.User"}
    assert (first != before) == case.writes


@pytest.mark.parametrize("case", [VIEWS[0], *tiers(VIEWS[1:])], ids=str)
def test_a_form_that_shows_something_keeps_what_was_picked(page, world, case):
    page.context.set_offline(True)
    fill(page, case, case.typed)
    picked = shown(page, case)
    page.locator(case.form).evaluate("form => form.requestSubmit()")
    page.wait_for_timeout(300)
    assert shown(page, case) == picked
    page.context.set_offline(False)
    page.wait_for_url(re.compile(f"[?&]{next(iter(case.typed))}"))
    come_back(page, case, world)
    assert shown(page, case) == picked


@pytest.mark.slow
@pytest.mark.parametrize("case", [it for it in LOOKUPS if it.typed], ids=str)
def test_a_lookup_with_no_network_leaves_the_page_standing(page, case):
    page.context.set_offline(True)
    fill(page, case, case.typed)
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("No connection.")
    expect(control(page, case, "[name=q]")).to_have_value(case.typed["q"])


def test_no_form_is_left_out(world, open_page, monkeypatch, request):
    def stamped(text, name):
        places = count(1)
        return re.sub(r"<form\b", lambda _: f'<form data-source="{name} {next(places)}"', text)

    def forget_templates():
        for loader in engines["django"].engine.template_loaders:
            loader.reset()

    read = Loader.get_contents
    monkeypatch.setattr(Loader, "get_contents", lambda self, it: stamped(read(self, it), it.template_name))
    # What earlier tests drew has no stamps, and later ones must not get these.
    monkeypatch.setattr(remembering, "_parts", Recent(1))
    forget_templates()
    request.addfinalizer(forget_templates)
    page, walked = open_page(), set()
    for case in WRITES + UPLOADS + VIEWS + LOOKUPS:
        client = Client() if case.who == "nobody" else pages_as(world.members[case.who])
        url = case.address.format_map(world.ids)
        response = client.post(url, posted_by(case, world)) if case.posted else client.get(url, follow=True)
        found = page.evaluate(
            """([html, form]) => new DOMParser().parseFromString(html, "text/html").querySelector(form)
                ?.getAttribute("data-source")""",
            [response.content.decode(), case.form],
        )
        assert found, f"There is no such form: {case}"
        walked.add(found)
    every = {
        source
        for path in TEMPLATES.rglob("*.html")
        for source in re.findall(
            'data-source="(.*?)"', stamped(path.read_text(), path.relative_to(TEMPLATES))
        )
    }
    assert every - walked == set(), "Add these to tests/browser/forms.py"
