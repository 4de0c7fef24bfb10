"""Every page, the admin's too, on a small phone and a laptop, in both languages and both themes.

The pages come from the URL resolver and from each other's links, so a new one cannot be forgotten.
"""

import re
from urllib.parse import urldefrag, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from campaign.campaigns.access import Policy
from campaign.catalogues.models import Catalogue
from campaign.characters.services import add_book_condition, change_character
from campaign.creatures.models import Creature
from campaign.home.sample import create_sample
from tests.browser.steps import signed_in, unfold
from tests.guards.routes import PAGES
from tests.guards.visits import Visitor
from tests.guards.world import ids_for, plant

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The rules whose answer a page's second look can change.
LOOKS_ALONE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
# Axe preloads by injecting styles, which the content security policy would report.
OPTIONS = {"resultTypes": ["violations"], "preload": False}
# Between them, each theme is seen in each language and at each width.
LOOKS = {"he": [(360, "dark"), (1280, "light")], "en": [(360, "light"), (1280, "dark")]}
POLICIES = {
    "nobody": [Policy.PUBLIC],
    "player": [Policy.MEMBER],
    "GM": [Policy.SIGNED_IN, Policy.MEMBER, Policy.GM],
}
NOWHERE = "/nowhere/"
OTHER_STATES = [
    NOWHERE,
    "/calculators/encounter/?foes-0-tier=epic&foes-0-count=1&draw-band=hard",
    "/calculators/encounter/?foes-0-tier=epic&foes-0-count=many",
]
LINKS = "[...document.querySelectorAll('a[href]')].map((it) => it.href)"
VIOLATIONS = """async (options) => {
    for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish();
    // Or axe takes whatever happens to be scrolled under one of these bars for a small target.
    for (const bar of document.querySelectorAll(".save-bar, .dock, .answer.own, .tabs")) {
        if (["sticky", "fixed"].includes(getComputedStyle(bar).position)) bar.style.position = "static";
    }
    // Contrast is axe's slowest rule. It gets each kind of text once for each colour and ground.
    const seen = new Set(JSON.parse(sessionStorage.looks ?? "[]"));
    const grounds = new Map([[null, ""]]);
    const groundOf = (it) => {
        if (grounds.has(it)) return grounds.get(it);
        const { backgroundColor, backgroundImage, opacity, position } = getComputedStyle(it);
        const own = `${backgroundColor} ${backgroundImage} ${opacity} ${position};`;
        const layer = own === "rgba(0, 0, 0, 0) none 1 static;" ? "" : own;
        return grounds.set(it, groundOf(it.parentElement) + layer).get(it);
    };
    for (const it of document.body.querySelectorAll("*")) {
        const text = [...it.childNodes].map((node) => (node.nodeName === "#text" ? node.data : "")).join("");
        const { color, fontSize, fontWeight } = getComputedStyle(it);
        // Axe passes over what is disabled, hidden or has no word, so these must not stand for the rest.
        const passedOver = [!!it.closest(":disabled, .unseen, [aria-hidden]"), /\\p{L}{2}/u.test(text)];
        const kind = [it.tagName, it.classList, it.parentElement.classList, passedOver];
        const look = [kind, color, fontSize, fontWeight, groundOf(it)].join();
        const isRead = (text.trim() || it.matches("input, select, textarea")) && it.checkVisibility();
        if (it.toggleAttribute("data-new-look", !!isRead && !seen.has(look))) seen.add(look);
    }
    sessionStorage.looks = JSON.stringify([...seen]);
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-new-look]" }] });
    const { violations } = await axe.run(options);
    return violations.map((it) => `${it.id} at ${it.nodes.slice(0, 3).map((node) => node.target)}`);
}"""


class Inspector:
    def __init__(self, page, site, visitor, looks):
        self.page, self.site, self.visitor, self.looks = page, site, visitor, looks
        self.faults, self.answers, self.address = [], {}, None
        page.add_init_script(Axe().axe_script)
        page.on("console", self._logged)
        page.on("request", lambda it: it.url.startswith(site) or self._fault(f"loads {it.url}"))

    def _fault(self, fault):
        self.faults.append(f"{self.address}: {fault}")

    def _logged(self, message):
        if message.type == "error" and not message.location["url"].endswith(NOWHERE):
            self._fault(f"logs {message.text}")

    def answer(self, address):
        if address not in self.answers:
            self.answers[address] = self.visitor.visit("GET", address).response
        return self.answers[address]

    def is_page(self, address):
        answer = self.answer(address)
        return answer.status_code == 200 and b"<html" in getattr(answer, "content", b"")[:200]

    def inspect(self, address):
        """Gives the page's links within the site."""
        self.address = address
        self.page.goto(address)
        unfold(self.page)
        for (width, theme), rules in zip(self.looks, (WCAG, LOOKS_ALONE), strict=True):
            self.page.set_viewport_size({"width": width, "height": 800})
            self.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            for violation in self.page.evaluate(VIOLATIONS, OPTIONS | {"runOnly": rules}):
                self._fault(f"{violation} ({width} px, {theme})")
            if self.page.evaluate("document.documentElement.scrollWidth") > width:
                self._fault(f"scrolls sideways at {width} px")
        inside = [it.removeprefix(self.site) for it in self.page.evaluate(LINKS) if it.startswith(self.site)]
        for link, anchor in map(urldefrag, dict.fromkeys(inside)):
            if link == address:
                dead = anchor and not self.page.locator(f"[id='{anchor}']").count()
            else:
                dead = self.answer(link).status_code >= 400
            if dead:
                self._fault(f"has a dead link to {link}#{anchor}")
        return [urldefrag(it).url for it in inside]

    def crawl(self, addresses, within):
        """These pages, then one of each further kind that they lead to within this folder."""
        waiting, seen = list(addresses), {kind_of(it) for it in addresses if it != NOWHERE}
        for address in waiting:
            for link in self.inspect(address):
                if within and link.startswith(within) and self.is_page(link) and kind_of(link) not in seen:
                    seen.add(kind_of(link))
                    waiting.append(link)
        return waiting


def kind_of(address):
    return resolve(re.sub(r"^/as/\d+", "", urlsplit(address).path)).view_name


def pages_of_the_sample(user):
    """Fuller than the guards' world, with no fight running, and with a name that does not fit."""
    gm = create_sample(user)
    campaign = gm.campaign
    noa, adventure = campaign.characters.all()[1], campaign.adventures.get()
    change_character(gm, noa, {"exhaustion": "severe", "name": "Noa " + "theverylong" * 6})
    add_book_condition(gm, noa, "curse")
    rows = [campaign, noa, campaign.encounters.all()[4], adventure, adventure.scenes.last()]
    further = [f"{campaign.get_absolute_url()}table/", f"{adventure.get_absolute_url()}print/"]
    return [row.get_absolute_url() for row in rows] + further


@pytest.mark.usefixtures("book_items")
def test_the_main_pages_are_accessible_and_fit(open_page, live_server):
    world, page = plant(), open_page("he")
    gm = world.members["GM"]
    inspector = Inspector(signed_in(page, gm), live_server.url, Visitor("GM", gm, "he"), LOOKS["he"])
    player = world.members["player"].user
    player.username = "theverylong" * 6
    player.save()
    for path in ("characters/{characters}/", "encounters/{encounters}/", "table/", "members/"):
        inspector.inspect(gm.campaign.get_absolute_url() + path.format(**world.ids))
    assert not inspector.faults, "\n".join(inspector.faults)


@pytest.mark.slow
@pytest.mark.usefixtures("book_items")
@pytest.mark.parametrize("language", LOOKS)
@pytest.mark.parametrize(("who", "at_least"), [("nobody", 10), ("player", 10), ("GM", 50), ("admin", 25)])
def test_every_page_is_accessible_fits_and_is_whole(open_page, live_server, language, who, at_least):
    world, page = plant(), open_page(language)
    member = world.members.get("GM" if who == "admin" else who)
    if member:
        signed_in(page, member)
    inspector = Inspector(page, live_server.url, Visitor(who, member, language), LOOKS[language])
    routes = [route for route in PAGES if route.policy in POLICIES.get(who, ())]
    addresses = [url for route in routes if inspector.is_page(url := route.url(ids_for(route, world)))]
    if who == "nobody":
        addresses += OTHER_STATES
    elif who == "GM":
        addresses += ["/", world.members["player"].view_as_url, *pages_of_the_sample(member.user)]
    elif who == "admin":
        member.user.is_staff = member.user.is_superuser = True
        member.user.save()
        Creature.objects.create(name="Rat", tier="rabble", catalogue=Catalogue.objects.create(name="Caves"))
        addresses = ["/admin/"]

    seen = inspector.crawl(addresses, within="/admin/" if who == "admin" else None)
    assert not inspector.faults, "\n".join(inspector.faults)
    assert len(seen) >= at_least
