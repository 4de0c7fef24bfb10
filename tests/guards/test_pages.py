"""What holds for every page."""

import re

import pytest

from campaign.core.policies import Policy
from tests.guards.routes import PAGES, ROUTES
from tests.guards.visits import Visitor
from tests.guards.world import plant, remove_secrets
from tests.pages import read

pytestmark = pytest.mark.django_db

# Latin that belongs on a Hebrew page: the language switch, and terms with no Hebrew form.
LATIN_IN_HEBREW = {"English", "API", "QR", "UTC"}
SPOKEN_ATTRIBUTES = {"title", "placeholder", "aria-label", "alt", "label"}


def everyones_pages(world, language="en"):
    routes = {
        "GM": PAGES,
        "player": [route for route in PAGES if route.policy == Policy.MEMBER],
        "nobody": [route for route in PAGES if route.policy == Policy.PUBLIC],
    }
    visitors = (Visitor(who, world.members.get(who), language) for who in routes)
    visits = [visit for visitor in visitors for visit in visitor.pages(routes[visitor.who], world)]
    return [visit for visit in visits if visit.response["Content-Type"].startswith("text/html")]


def test_no_english_is_left_on_a_hebrew_page(book_items):
    world = plant("משתמש", spell=lambda label: f"טקסט {sum(map(ord, label))}")
    left = {}
    for visit in everyones_pages(world, "he"):
        page = read(visit.response)
        spoken = [
            it or "" for tag in page.all() for name, it in tag.attrs.items() if name in SPOKEN_ATTRIBUTES
        ]
        assert all(html.attrs["dir"] == "rtl" for html in page.all("html"))
        for word in set(re.findall("[A-Za-z]{2,}", " ".join([page.text, *spoken]))) - LATIN_IN_HEBREW:
            left.setdefault(word, visit.label)
    assert not left


def test_typed_markup_stays_text_on_every_page():
    world = plant(spell=lambda label: f"\"'><x-typed>{label}")
    visits = everyones_pages(world)
    diary = "/campaigns/{campaigns}/characters/{characters}/".format(**world.ids | world.other_players_ids)
    visits.append(Visitor("other player", world.members["other player"]).visit("GET", diary))
    assert [str(visit) for visit in visits if "<x-typed" in visit.body] == []
    shown = " ".join(visit.body for visit in visits)
    labels = [text.rpartition(">")[2] for text in world.readers if "x-typed" in text]
    assert [label for label in labels if f"&lt;x-typed&gt;{label}" not in shown] == []


def test_markup_in_an_address_stays_text():
    world = plant()
    gm = Visitor("GM", world.members["GM"])
    query = "&".join(
        f"{name}=\"'><x-typed>" for name in ("q", "page", "next", "dice", "skill", "foes-0-name")
    )
    for visit in gm.pages(PAGES, world):
        echoed = gm.visit("GET", f"{visit.url}?{query}", htmx="htmx" in visit.label)
        assert echoed.status == 200, str(echoed)
        assert "<x-typed" not in echoed.body, str(echoed)


@pytest.mark.parametrize(("who", "same"), [("player", True), ("GM", False)])
def test_only_the_gm_can_tell_that_there_are_secrets(who, same):
    world = plant()
    visitor = Visitor(who, world.members[who])
    routes = [route for route in ROUTES if "campaigns" in route.folders]

    def everything():
        rating = visitor.visit(
            "POST",
            "/api/v1/campaigns/{campaigns}/characters/{characters}/rating/".format(**world.ids),
            {"check": {"kind": "save", "attributes": ["dexterity"]}, "dice": "3d12", "total": 8},
        )
        visits = [rating, *visitor.pages(routes, world)]
        return {it.label: re.sub(r'value="\w{64}"', "", it.body) for it in visits}

    with_secrets = everything()
    remove_secrets()
    without = everything()
    differing = [label for label in with_secrets | without if with_secrets.get(label) != without.get(label)]
    assert (differing == []) is same, differing
