"""Writes the file. Rows are numbered anew, so that a campaign gives the same file on any site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import IO, Any

import msgspec
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from campaign.campaign_files import entries, shapes
from campaign.campaign_files.sections import (
    BY_LABEL,
    ENTRIES,
    ITEMS,
    PLAYER,
    ROLL_CALLS,
    SECTIONS,
    Section,
    Values,
)
from campaign.campaigns import access
from campaign.campaigns.history.records import revived
from campaign.campaigns.models import Campaign, Edit
from campaign.characters.models import Character
from campaign.table.models import RollCall


@transaction.atomic
def export_campaign(campaign_id: int, target: IO[bytes]) -> None:
    """A row to a line. It takes the campaign's turn, so that no write falls between two sections."""
    access.lock(campaign_id)
    writer = _Writer(Campaign.objects.get(pk=campaign_id))
    settings = {key: getattr(writer.campaign, key) for key in shapes.Campaign.__annotations__}
    head = {"format": shapes.FORMAT, "version": shapes.VERSION, "exported_at": timezone.now()}
    target.write(_json(head).removesuffix(b"}") + b',\n"campaign": ' + _json(settings))
    for name, rows in (*((it.name, writer.rows(it)) for it in SECTIONS), ("history", writer.history())):
        target.write(f',\n"{name}": ['.encode())
        for place, row in enumerate(rows):
            target.write((b",\n " if place else b"\n ") + _json(row))
        target.write(b"]")
    target.write(b"}\n")


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


class _Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.edits = Edit.objects.filter(change__campaign=campaign)
        self.numbers: dict[type[Model], dict[int, int]] = defaultdict(dict)

    def number(self, model: type[Model], pk: int | None) -> int | None:
        """A deleted row that the history names comes after those that exist."""
        known = self.numbers[model]
        return None if pk is None else known.setdefault(pk, len(known) + 1)

    def _linked(self, section: Section, values: Values) -> Values:
        return {
            key: self.number(section.links[key], value) if key in section.links else value
            for key, value in values.items()
        }

    def _own(self, section: Section) -> QuerySet[Any]:
        return section.model._base_manager.filter(**{section.owner: self.campaign}).order_by("pk")

    def rows(self, section: Section) -> Iterator[Values]:
        for pk, values in self._entries(section) if section in ENTRIES else self._plain(section):
            yield {"id": self.number(section.model, pk), **self._linked(section, values)}

    def _plain(self, section: Section) -> Iterator[tuple[int, Values]]:
        calls = section is ROLL_CALLS
        called = self._called() if calls else {}
        keys = [key for key in section.keys if not (calls and key == "characters")]
        for values in self._own(section).values("pk", *keys).iterator():
            pk = values.pop("pk")
            yield pk, (values | {"characters": called.get(pk, [])} if calls else values)

    def _called(self) -> dict[int, list[int | None]]:
        pairs = RollCall.characters.through.objects.filter(rollcall__campaign=self.campaign)
        called = defaultdict(list)
        for call, character in pairs.order_by("character").values_list("rollcall", "character"):
            called[call].append(self.number(Character, character))
        return called

    def _entries(self, section: Section) -> Iterable[tuple[int, Values]]:
        """The campaign's own, and those of the site's that it uses or has used."""
        used: set[int | None] = set()
        for user in SECTIONS:
            for key in (key for key, model in user.links.items() if model is section.model):
                used.update(self._own(user).values_list(key, flat=True))
        if section is ITEMS:
            for side in ("before", "after"):
                named = self.edits.filter(**{f"{side}__has_key": "item_id"})
                used.update(named.values_list(f"{side}__item_id", flat=True))
        rows = section.model._base_manager.filter(Q(campaign=self.campaign) | Q(campaign=None, pk__in=used))
        return sorted(
            entries.contents(section, rows.order_by("pk")), key=lambda it: entries.fingerprint(it[1])
        )

    def history(self) -> Iterator[Values]:
        edits = self.edits.select_related("change").order_by("pk").iterator()
        for change, its_edits in groupby(edits, attrgetter("change")):
            yield {
                # Some people sign up under their e-mail address.
                "username": change.username.partition("@")[0],
                **{key: getattr(change, key) for key in ("at", "gm_only", "is_undo", "undone")},
                "edits": [self._edit(edit) for edit in its_edits],
            }

    def _edit(self, edit: Edit) -> Values:
        section = BY_LABEL[edit.model]
        subject, _colon, subject_id = edit.subject.partition(":")
        of_sheet = BY_LABEL[subject].model is Character

        def shown(stored: Values) -> Values:
            values = revived(section.model, stored)
            columns = {key: section.column(key) for key in (*section.keys, PLAYER)}
            return self._linked(section, {key: values[it] for key, it in columns.items() if it in values})

        return {
            "section": section.name,
            "row": self.number(section.model, edit.row_id),
            "character": self.number(Character, int(subject_id)) if of_sheet else None,
            "before": shown(edit.before),
            "after": shown(edit.after),
        }
