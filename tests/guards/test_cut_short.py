"""A request is whole, or it never happened: every route of a real server gets bodies that break off."""

import json
from urllib.parse import urlencode

from django.apps import apps
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from campaign.accounts.models import User
from campaign.catalogues.models import Catalogue
from campaign.creatures.models import Creature
from tests.gateway.wire import FORM, Request, headers_of
from tests.guards.routes import ROUTES
from tests.guards.visits import Visitor, body_for
from tests.guards.world import ids_for, plant
from tests.pages import read

AT_ONCE = 100


def database():
    """Every table, sign-ins and rate limits too."""
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def changed_since(before):
    return [label for label, rows in database().items() if rows != before[label]]


def form(values):
    # The token goes in a header, where no cut can spare a write by spoiling it.
    values.pop("csrfmiddlewaretoken", None)
    return urlencode(values, doseq=True).encode()


def site_writes(world):
    gm = world.members["GM"]
    visitor, headers = Visitor("GM", gm), headers_of(gm.user)
    for route in ROUTES:
        url, values = route.url(ids_for(route, world)), body_for(route, world, visitor)
        if not route.api:
            yield "POST", url, headers, form(values), FORM
            continue
        for method in ("post", "put", "patch", "delete"):
            if method in getattr(route.view, "actions", dir(route.api)):
                yield method.upper(), url, headers, json.dumps(values).encode(), "application/json"


def admin_writes():
    user, client = User.objects.create_superuser("admin"), Client()
    client.force_login(user)
    headers = headers_of(user)
    Creature.objects.create(catalogue=Catalogue.objects.create(name="Desert"), name="Rat", tier="rabble")
    urls = [reverse(f"admin:{name}") for name in ("login", "logout", "password_change")]
    for model in apps.get_models():
        if admin.site.is_registered(model):
            model_admin = admin.site.get_model_admin(model)
            row = model_admin.get_queryset(client.get("/admin/").wsgi_request).first()
            for pattern in model_admin.get_urls():
                if pattern.name and (row or not pattern.pattern.converters):
                    ids = [row.pk] if pattern.pattern.converters else []
                    urls.append(reverse(f"admin:{pattern.name}", args=ids))
    for url in urls:
        page = client.get(url)
        values = {} if page.streaming else read(page).values()
        yield "POST", url, headers, form(values | {"name": "Changed", "post": "yes"}), FORM


def test_a_body_that_is_cut_short_changes_nothing(make_real_site, book_items):
    world = plant()
    writes = [*site_writes(world), *admin_writes()]
    site, before = make_real_site(workers=1), database()

    # With nothing sent, a quarter, and all but a last byte that would have meant nothing.
    cuts = [(write, len(write[3]) * quarters // 4) for write in writes for quarters in (0, 1, 4)]
    for start in range(0, len(cuts), AT_ONCE):
        requests = [
            Request(site.port, method, url, headers, body[:sent], len(body) + 1, kind)
            for (method, url, headers, body, kind), sent in cuts[start : start + AT_ONCE]
        ]
        # By this answer, the server has read what came before it.
        assert Request(site.port, "GET", "/healthz").answer()[0] == 200
        for request in requests:
            request.close()
    site.stop()  # which lets whatever has started end
    assert changed_since(before) == []

    # Sent whole, the same bytes do write.
    site.start()
    sheet = f"/campaigns/{world.ids['campaigns']}/characters/{world.ids['characters']}/"
    controls = {
        ("POST", f"{sheet}edit/"): "characters.Character",
        ("PATCH", f"/api/v1{sheet}"): "characters.Character",
        ("POST", "/admin/catalogues/catalogue/add/"): "catalogues.Catalogue",
    }
    for method, url, headers, body, kind in writes:
        if table := controls.pop((method, url), None):
            before = database()
            Request(site.port, method, url, headers, body, kind=kind).answer()
            assert table in changed_since(before), url
    assert not controls
