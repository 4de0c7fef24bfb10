"""One request, with what it wrote, after which the database is as it was."""

import json
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from campaign.accounts.models import Tally
from campaign.campaign_files.api import ImportCampaign
from campaign.idempotency.models import Receipt
from tests.guards.world import ids_for, sent_values
from tests.pages import HTMX, read

# A rate limit counts reads and refusals too, and a form that comes back with errors has a receipt.
MODELS = [
    it for it in apps.get_models() if it.__module__.startswith("campaign.") and it not in (Tally, Receipt)
]


def snapshot():
    return {(model._meta.label, row["id"]): row for model in MODELS for row in model._base_manager.values()}


@dataclass
class Visit:
    label: str
    url: str
    response: object
    # Each row that was made, changed or deleted, as it was before and after.
    changes: dict

    def __str__(self):
        return f"{self.label} answered {self.status}"

    @property
    def status(self):
        return self.response.status_code

    @property
    def body(self):
        # A stream has no end to wait for, so its own tests read it.
        return "" if self.response.streaming else self.response.content.decode()

    def shows(self, texts):
        everything = f"{self.body} {self.response.headers}"
        return [text for text in texts if text in everything and text not in self.url]


class Visitor:
    def __init__(self, who, member, language="en"):
        self.who = who
        self.client = Client(raise_request_exception=False, headers={"Accept-Language": language})
        if member:
            self.client.force_login(member.user)
        self.session = self.client.cookies.get(settings.SESSION_COOKIE_NAME)

    def visit(self, method, url, values=None, *, htmx=False):
        api = url.startswith("/api/")
        data = "" if values is None else json.dumps(values) if api else urlencode(values, doseq=True)
        kind = "application/json" if api else "application/x-www-form-urlencoded"
        # The last visit may have signed out, or left a message.
        self.client.cookies.clear()
        if self.session:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.session.value
        statements = []

        def note(execute, sql, *arguments):
            statements.append(sql)
            return execute(sql, *arguments)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                response = self.client.generic(method, url, data, kind, headers=HTMX if htmx else {})
            wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE", "WITH")) for sql in statements)
            after = snapshot() if wrote and response.status_code < 500 else None
            transaction.set_rollback(True)
        before, after = ({}, {}) if after is None else (snapshot(), after)
        pairs = {key: (before.get(key), after.get(key)) for key in before | after}
        label = f"{method} {url} as {self.who}{' with htmx' if htmx else ''}"
        return Visit(label, url, response, {key: it for key, it in pairs.items() if it[0] != it[1]})

    def pages(self, routes, world):
        """Whatever this visitor can open, whole and as fragments."""
        urls = (route.url(ids_for(route, world)) for route in routes)
        visits = (self.visit("GET", url, htmx=htmx) for url in urls for htmx in (False, True))
        return [visit for visit in visits if visit.status == 200]


def body_for(route, world, gm, naming=None):
    """A body that the GM could send to this route, with the ids of `naming` if that is given."""
    values = sent_values(naming or world, api=bool(route.api))
    if route.api is ImportCampaign:
        return json.loads((Path(__file__).parents[1] / "kept/1.json").read_bytes())
    if route.api:
        serializer = getattr(route.api, "serializer_class", None)
        fields = serializer().fields if serializer else {}
        values["role"] = "ordinary" if "purpose" in fields else values["role"]
        return {name: it for name, it in values.items() if name in fields and not fields[name].read_only}
    page = gm.visit("GET", route.url(ids_for(route, world)))
    form = {} if page.response.streaming else read(page.response).values()
    # An encounter's role is not a member's.
    return form | values | ({"role": form["role"]} if "purpose" in form else {})
