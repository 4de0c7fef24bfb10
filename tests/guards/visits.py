"""One request, with what it wrote, after which the database is as it was."""

import io
import json
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlencode

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaign.accounts.models import Tally
from campaign.campaign_files.api import ImportCampaign
from campaign.idempotency.models import Receipt
from tests.guards.world import ids_for, sent_values
from tests.pages import HTMX, read
from tests.pictures.files import plain, upload

UPLOADS = ("/pictures/", "/pictures/add/")

# A rate limit counts reads and refusals too, and a form that comes back with errors has a receipt.
MODELS = [
    it for it in apps.get_models() if it.__module__.startswith("campaign.") and it not in (Tally, Receipt)
]


def _stored(models=MODELS):
    """Every row as JSON text, in one query, since each write that is tried asks twice."""
    select = "SELECT '{0.label}', it.{0.pk.column}::text, to_json(it)::text FROM {0.db_table} it"
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(select.format(model._meta) for model in models))
        return set(cursor.fetchall())


def _by_key(stored):
    return {(label, int(pk) if pk.isdigit() else pk): json.loads(row) for label, pk, row in stored}


def snapshot():
    return _by_key(_stored())


def text_of(response):
    """What an answer says, a download too. A workbook says it in its zipped parts."""
    if response.streaming and response["Content-Type"] == "text/event-stream":
        return ""  # It has no end to wait for, so its own tests read it.
    content = response.getvalue()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


@dataclass
class Visit:
    label: str
    url: str
    response: object
    body: str
    # Each row that was made, changed or deleted, as it was before and after.
    changes: dict

    def __str__(self):
        return f"{self.label} answered {self.status}"

    @property
    def status(self):
        return self.response.status_code

    @property
    def steady_body(self):
        """Without what is new in every answer: a form's keys, and the time of an export."""
        return re.sub(r'value="\w{32,64}"|"exported_at": ?"[^"]*"', "", self.body)

    def shows(self, texts):
        everything = f"{self.body} {unquote(str(self.response.headers))}"
        return [text for text in texts if text in everything and text not in self.url]


class Visitor:
    def __init__(self, who, member, language="en"):
        self.who, self._forms = who, {}
        self.client = Client(raise_request_exception=False, headers={"Accept-Language": language})
        if member:
            self.client.force_login(member.user)
        self.session = self.client.cookies.get(settings.SESSION_COOKIE_NAME)

    def visit(self, method, url, values=None, *, htmx=False):
        api = url.startswith("/api/")
        data = "" if values is None else json.dumps(values) if api else urlencode(values, doseq=True)
        kind = "application/json" if api else "application/x-www-form-urlencoded"
        if method == "POST" and values is not None and url.endswith(UPLOADS):
            data, kind = (
                encode_multipart(BOUNDARY, values | {"file": upload(plain("pink"))}),
                MULTIPART_CONTENT,
            )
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
                body = text_of(response)
            writes = " ".join(
                it for it in statements if it.startswith(("INSERT", "UPDATE", "DELETE", "WITH"))
            )
            wrote = [it for it in MODELS if it._meta.db_table in writes]
            now = _stored(wrote) if wrote and response.status_code < 500 else None
            transaction.set_rollback(True)
        then, now = (set(), set()) if now is None else (_stored(wrote), now)
        before, after = _by_key(then - now), _by_key(now - then)
        changes = {key: (before.get(key), after.get(key)) for key in before | after}
        label = f"{method} {url} as {self.who}{' with htmx' if htmx else ''}"
        return Visit(label, url, response, body, changes)

    def form(self, url):
        """What the page's forms held when this visitor first opened it."""
        if url not in self._forms:
            page = self.visit("GET", url).response
            self._forms[url] = {} if page.streaming else read(page).values()
        return self._forms[url]

    def pages(self, routes, world):
        """Whatever this visitor can open, whole and as fragments."""
        visits = []
        for route in routes:
            if "GET" in route.methods:
                visits.append(whole := self.visit("GET", route.url(ids_for(route, world))))
                if not route.api and whole.status != 405:
                    visits.append(self.visit("GET", whole.url, htmx=True))
        return [visit for visit in visits if visit.status == 200]


def body_for(route, world, gm, naming=None):
    """A body that the GM could send to this route, with the ids of `naming` if that is given."""
    values = sent_values(naming or world, api=bool(route.api))
    if str(route).endswith(("/hand-over/", "/give/")):
        values["to"] = (naming or world).other_players_ids["characters"]
    if route.api is ImportCampaign:
        return json.loads((Path(__file__).parents[1] / "kept/1.json").read_bytes())
    if route.api:
        serializer = getattr(route.api, "serializer_class", None)
        fields = serializer().fields if serializer else {}
        values["role"] = "ordinary" if "purpose" in fields else values["role"]
        return {name: it for name, it in values.items() if name in fields and not fields[name].read_only}
    form = gm.form(route.url(ids_for(route, world)))
    # An encounter's role is not a member's.
    return form | values | ({"role": form["role"]} if "purpose" in form else {})
