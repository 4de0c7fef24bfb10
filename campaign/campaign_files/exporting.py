"""Writes the file. Rows are numbered anew, so that a campaign gives the same file on any site."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import IO, Any

import msgspec
from django.apps import apps
from django.contrib.postgres.expressions import ArraySubquery
from django.db import transaction
from django.db.models import ManyToManyField, Model, OuterRef, QuerySet
from django.db.models.functions import Collate, JSONObject
from django.utils import timezone

from campaign.campaign_files import shapes
from campaign.campaigns import access
from campaign.campaigns.content import Section, Values, sections
from campaign.campaigns.history.records import revived
from campaign.campaigns.models import Campaign, Edit
from campaign.characters.models import Character
from campaign.core.models import fields_of
from campaign.core.shapes import plain_fields
from campaign.pictures.models import Picture, Rendition, Size


@transaction.atomic
def export_campaign(campaign_id: int, target: IO[bytes]) -> None:
    """A row to a line. It takes the campaign's turn, so that no write falls between two sections."""
    access.lock(campaign_id)
    writer = _Writer(campaign_id)
    settings = Campaign.objects.values(*shapes.fields(shapes.CAMPAIGN)).get(pk=campaign_id)
    head = {"format": shapes.FORMAT, "version": shapes.VERSION, "exported_at": timezone.now()}
    target.write(_json(head).removesuffix(b"}") + b',\n"campaign": ' + _json(settings))
    for name, rows in (
        *((it.name, writer.rows(it)) for it in sections().values()),
        ("history", writer.history()),
    ):
        target.write(f',\n"{name}": ['.encode())
        for place, row in enumerate(rows):
            target.write((b",\n " if place else b"\n ") + _json(row))
        target.write(b"]")
    target.write(b"}\n")


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _selected(section: Section) -> dict[str, Any]:
    """What gives each key in a query."""
    selected: dict[str, Any] = {key: key for key in shapes.fields(section)}
    for field in fields_of(section.model, many_to_many=True):
        if not (isinstance(field, ManyToManyField) and field.name in selected):
            continue
        others = section.links[field.name]._base_manager.filter(
            **{field.related_query_name(): OuterRef("pk")}
        )
        selected[field.name] = ArraySubquery(others.order_by("pk").values("pk"))
    for key, (name, _most) in section.nested.items():
        relation: Any = section.model._meta.get_field(name)
        children = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        child = JSONObject(**{it.name: it.name for it in plain_fields(relation.related_model)})
        selected[key] = ArraySubquery(children.order_by("pk").values_list(child))
    return selected


def contents(section: Section, rows: QuerySet) -> Iterator[tuple[int, Values]]:
    """Each row's id and values. Entries come in the order of their content, whoever's they are."""
    selected = _selected(section)
    order = [Collate("name", "C"), *selected.values()] if shapes.is_shared(section.model) else []
    if section.model._meta.pk.has_default():
        # Its ids are in no order.
        order = [*(section.model._meta.ordering or ())]
    for pk, *values in rows.order_by(*order, "pk").values_list("pk", *selected.values()).iterator(100):
        yield pk, dict(zip(selected, values, strict=True))


class _Writer:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.edits = Edit.objects.filter(change__campaign=campaign_id)
        self.numbers: dict[type[Model], dict[int, int]] = defaultdict(dict)

    def number(self, model: type[Model], pk: Any) -> Any:
        """A deleted row that the history names comes after those that exist."""
        if isinstance(pk, list):
            return [self.number(model, it) for it in pk]
        known = self.numbers[model]
        return None if pk is None else known.setdefault(pk, len(known) + 1)

    def _linked(self, section: Section, values: Values) -> Values:
        return section.relinked(values, self.number) | {
            key: self.number(it, values[key]) for key, it in section.links.items() if key in values
        }

    def _own(self, section: Section) -> QuerySet:
        return section.model._base_manager.filter(**{section.owner: self.campaign_id})

    def rows(self, section: Section) -> Iterator[Values]:
        rows = self._own(section)
        if shapes.is_shared(section.model):
            rows |= section.model._base_manager.filter(campaign=None, pk__in=self._used(section.model))
        for pk, values in contents(section, rows):
            if section.model is Picture:
                # One at a time, for each may be megabytes.
                values["content"] = Rendition.objects.get(picture=pk, size=Size.FULL).content
            yield {"id": self.number(section.model, pk), **self._linked(section, values)}

    def _used(self, model: type[Model]) -> set[int]:
        """The rows that the campaign points at, or once did."""
        used: set[int] = set()
        for user in sections().values():
            for key in (key for key, target in user.links.items() if target is model):
                used.update(self._own(user).order_by().values_list(key, flat=True).distinct())
                edits = self.edits.filter(model=user.model._meta.label_lower)
                for side in ("before", "after") if user.record else ():
                    used.update(edits.values_list(f"{side}__{key}_id", flat=True))
            for column, links in user.inner_links.items():
                for key in (key for key, target in links.items() if target is model):
                    for rows in self._own(user).values_list(column, flat=True).iterator(100):
                        used.update(row.get(key) for row in rows)
        return used

    def history(self) -> Iterator[Values]:
        edits = self.edits.select_related("change").order_by("pk").iterator(100)
        for change, its_edits in groupby(edits, attrgetter("change")):
            yield {key: getattr(change, key) for key in shapes.fields(shapes.HISTORY)} | {
                # Some people sign up under their e-mail address.
                "username": change.username.partition("@")[0],
                "edits": [self._edit(edit) for edit in its_edits],
            }

    def _edit(self, edit: Edit) -> Values:
        section = sections()[apps.get_model(edit.model)]
        subject, _colon, subject_id = edit.subject.partition(":")
        of_sheet = apps.get_model(subject) is Character

        def shown(stored: Values) -> Values:
            values, fields = revived(section.model, stored), shapes.fields(section, in_history=True)
            return self._linked(
                section, {key: values[it.attname] for key, it in fields.items() if it.attname in values}
            )

        return {
            "section": section.name,
            "row": self.number(section.model, edit.row_id),
            "character": self.number(Character, int(subject_id)) if of_sheet else None,
            "before": shown(edit.before),
            "after": shown(edit.after),
        }
