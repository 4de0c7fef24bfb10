"""What holds for every page."""

import re
from itertools import product

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import CharField, TextField

from campaign.campaigns.access import Policy
from campaign.catalogues.models import Catalogue
from campaign.creatures.models import Creature
from campaign.items.models import Item
from campaign.journal.models import Page
from tests.guards.routes import PAGES, ROUTES
from tests.guards.visits import Visitor, body_for
from tests.guards.world import ids_for, plant, remove_secrets
from tests.pages import read

pytestmark = pytest.mark.django_db

# Latin that belongs on a Hebrew page: the language switch, and terms with no Hebrew form.
LATIN_IN_HEBREW = {"English", "API", "QR", "UTC"} | {"CSV", "JSON", "ODS", "TSV", "XLSX"}
LATIN_IN_HEBREW |= {"Docs", "Google", "Markdown", "Obsidian", "https"}
MARKUP = "\"'><x-typed>"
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


def english_in(visits):
    left = {}
    for visit in visits:
        page = read(visit.response)
        # The API's reference is for programmers, and says that it is in English.
        for english in page.all("div", lang="en"):
            english.children.clear()
        spoken = [
            it or "" for tag in page.all() for name, it in tag.attrs.items() if name in SPOKEN_ATTRIBUTES
        ]
        assert all(html.attrs["dir"] == "rtl" for html in page.all("html"))
        for word in set(re.findall("[A-Za-z]{2,}", " ".join([page.text, *spoken]))) - LATIN_IN_HEBREW:
            left.setdefault(word, visit.label)
    return left


@pytest.fixture
def hebrew_world(book_items):
    return plant("משתמש", spell=lambda label: f"טקסט {sum(map(ord, label))}")


def test_no_english_is_left_on_a_hebrew_page(hebrew_world):
    left = english_in(everyones_pages(hebrew_world, "he"))
    assert not left, str(left)


def refusals(visitor, urls, thorough=True):
    """Each page as it refuses an empty form, a short text and a long one in every field."""
    for url in urls:
        given = visitor.form(url)
        for typed in ("", "א ב", "א" * 300) if thorough else ("א" * 300,):
            # A formset's counters are the page's own, and nobody types in them.
            values = {name: it if name.endswith("_FORMS") else typed for name, it in given.items()}
            visit = visitor.visit("POST", url, values)
            if visit.status in (200, 400):
                yield visit


@pytest.mark.slow
def test_no_english_is_left_in_a_hebrew_refusal(hebrew_world, thorough):
    for who in ("GM", "nobody"):
        visitor = Visitor(who, hebrew_world.members.get(who), "he")
        routes = [it for it in PAGES if who == "GM" or it.policy == Policy.PUBLIC]
        urls = [url for it in routes if visitor.form(url := it.url(ids_for(it, hebrew_world)))]
        refused = list(refusals(visitor, urls, thorough))
        assert len(refused) > 5
        assert not english_in(refused)


def test_no_english_is_left_in_the_hebrew_admin(hebrew_world):
    gm = hebrew_world.members["GM"]
    gm.user.is_staff = gm.user.is_superuser = True
    gm.user.set_unusable_password()
    gm.user.save()
    Group.objects.all().delete()
    Group.objects.create(name="עורכים")
    Item.objects.update(name_en="", description_en="", appearance_en="")
    Creature.objects.create(name="חולדה", tier="rabble", catalogue=Catalogue.objects.create(name="מערות"))
    visitor, urls = Visitor("admin", gm, "he"), ["/admin/", f"/admin/accounts/user/{gm.user_id}/password/"]
    for model, model_admin in admin.site._registry.items():
        folder = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        row = model_admin.get_queryset(visitor.visit("GET", folder).response.wsgi_request).earliest("pk")
        urls += [folder, f"{folder}add/", *(f"{folder}{row.pk}/{it}/" for it in ("change", "history"))]
    pages = [visitor.visit("GET", url) for url in urls]
    assert {page.status for page in pages} == {200}
    forms = [url for url in urls if url.endswith(("add/", "change/"))]
    left = english_in([*pages, *refusals(visitor, forms)])
    # Django writes the alt text of these icons with no way to translate it.
    assert not {word: page for word, page in left.items() if word not in ("Search", "True", "False")}


def test_typed_markup_stays_text_on_every_page():
    world = plant(spell=lambda label: f"\"'><x-typed>{label}")
    visits = everyones_pages(world)
    diary = "/campaigns/{campaigns}/characters/{characters}/".format(**world.ids | world.other_players_ids)
    visits.append(Visitor("other player", world.members["other player"]).visit("GET", diary))
    # The routes lead to one row of each kind, and a comment is seen only where it is edited.
    gm = world.members["GM"]
    others = [it.get_absolute_url() for it in Page.objects.filter(campaign=gm.campaign)]
    others += [f"{it.get_absolute_url()}edit/" for it in Item.objects.filter(campaign=gm.campaign)]
    others.append(f"{gm.campaign.get_absolute_url()}table/?open=all")
    visits += [Visitor("GM", gm).visit("GET", it) for it in others]
    assert [str(visit) for visit in visits if "<x-typed" in visit.body] == []
    shown = " ".join(visit.body for visit in visits)
    labels = [text.rpartition(">")[2] for text in world.readers if "x-typed" in text]
    assert ", ".join(it for it in labels if f"&lt;x-typed&gt;{it}" not in shown) == ""


@pytest.mark.slow
def test_markup_stays_text_when_a_form_or_an_action_refuses_it(thorough):
    world = plant(spell=lambda label: f"{MARKUP}{label}")
    gm, nobody = Visitor("GM", world.members["GM"]), Visitor("nobody", None)
    echoed = set()
    for route in PAGES:
        url, body = route.url(ids_for(route, world)), body_for(route, world, gm)
        # Too long for a name, so that text fields refuse it too.
        typed = dict.fromkeys(body, MARKUP + "x" * 300)
        callers = (gm, nobody) if route.policy == Policy.PUBLIC else (gm,)
        for visitor, htmx in product(callers, (False, True) if thorough else (False,)):
            visit = visitor.visit("POST", url, typed, htmx=htmx)
            assert visit.status < 500, str(visit)
            # The page shows a plain answer as text.
            if visit.response.get("Content-Type", "").startswith("text/html"):
                assert "<x-typed" not in visit.body, str(visit)
                echoed |= {visit.status} if "&lt;x-typed" in visit.body else set()
    assert echoed >= {200, 400}


def test_markup_stays_text_in_the_admin(admin_client):
    def fill(row):
        texts = [it for it in row._meta.concrete_fields if isinstance(it, CharField | TextField)]
        free = [it.name for it in texts if it.editable and not it.choices and it.name != "password"]
        type(row).objects.filter(pk=row.pk).update(**dict.fromkeys(free, MARKUP))

    create_sites_rows()
    for model, model_admin in admin.site._registry.items():
        row = model._default_manager.order_by("pk").first()
        assert row, f"Add a {model.__name__} to create_sites_rows()"
        fill(row)
        folder = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        pages = [admin_client.get(f"{folder}{row.pk}/{it}/") for it in ("change", "delete", "history")]
        pages += [
            admin_client.get(folder),
            admin_client.get(folder, {"q": MARKUP}),
            admin_client.get("/admin/"),
        ]
        assert all("&lt;x-typed" in page.text for page in pages[:1] + pages[3:5]), folder
        typed = dict.fromkeys(read(pages[0]).values(), MARKUP + "x" * 300)
        pages.append(admin_client.post(f"{folder}{row.pk}/change/", typed))
        for action in model_admin.get_actions(pages[3].wsgi_request):
            pages.append(
                admin_client.post(folder, {"action": action, "_selected_action": row.pk}, follow=True)
            )
        html = [page for page in pages if page["Content-Type"].startswith("text/html")]
        assert [page.request["PATH_INFO"] for page in html if "<x-typed" in page.text] == []


def create_sites_rows():
    Group.objects.get_or_create(name="Editors")
    Catalogue.objects.create(name="Monsters")
    Item.objects.all().delete()
    Item.objects.create(name="Ring").effect_rows.create(value=1, skills=[MARKUP], tags=[MARKUP])
    Creature.objects.create(name="Rat", tier="rabble", tags=[MARKUP])


@pytest.mark.slow
def test_markup_in_an_address_stays_text(thorough):
    world = plant()
    gm = Visitor("GM", world.members["GM"])
    query = "&".join(
        f"{name}=\"'><x-typed>" for name in ("q", "page", "next", "dice", "skill", "foes-0-name")
    )
    for route, htmx in product(PAGES, (False, True) if thorough else (False,)):
        url = route.url(ids_for(route, world))
        echoed = gm.visit("GET", f"{url}?{query}", htmx=htmx)
        if echoed.status == 200:
            assert "<x-typed" not in echoed.body, str(echoed)
        else:
            assert gm.visit("GET", url, htmx=htmx).status != 200, str(echoed)


@pytest.mark.parametrize(("who", "same"), [("player", True), ("GM", False)])
def test_only_the_gm_can_tell_that_there_are_secrets(who, same):
    world = plant()
    visitor = Visitor(who, world.members[who])
    routes = [route for route in ROUTES if route.policy == Policy.MEMBER]

    def everything():
        rating = visitor.visit(
            "POST",
            "/api/v1/campaigns/{campaigns}/characters/{characters}/rating/".format(**world.ids),
            {"check": {"kind": "save", "attributes": ["dexterity"]}, "dice": "3d12", "total": 8},
        )
        visits = [rating, *visitor.pages(routes, world)]
        return {it.label: it.steady_body for it in visits}

    with_secrets = everything()
    remove_secrets()
    without = everything()
    differing = [label for label in with_secrets | without if with_secrets.get(label) != without.get(label)]
    assert (differing == []) is same, differing
