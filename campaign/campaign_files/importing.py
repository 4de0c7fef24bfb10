"""Saves a file as a new campaign, whole or not at all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from campaign.accounts.models import User
from campaign.campaign_files import entries
from campaign.campaign_files.parsing import damaged, read
from campaign.campaign_files.sections import (
    BY_NAME,
    ENTRIES,
    ITEMS,
    ROLL_CALLS,
    SECTIONS,
    Section,
    Values,
)
from campaign.campaigns.history.records import subject_of
from campaign.campaigns.models import Campaign, Change, Edit
from campaign.campaigns.services import create_campaign
from campaign.characters.models import Character
from campaign.core.search import Searchable
from campaign.items.effects import Effect
from campaign.items.models import Item, ItemEffect
from campaign.table.models import RollCall

BATCH = 1000


def import_campaign(content: bytes, owner: User) -> Campaign:
    """`owner` becomes its one member, as GM."""
    document = read(content)
    with transaction.atomic():
        with _blaming("campaign"):
            campaign = create_campaign(owner, **document["campaign"]).campaign
        loader = _Loader(campaign, document)
        for section in SECTIONS:
            with _blaming(section.name):
                loader.save(section)
        with _blaming("history"):
            loader.save_history()
    return campaign


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError, OverflowError) as error:
        constraint = getattr(getattr(error.__cause__, "diag", None), "constraint_name", None)
        raise damaged(f"{where} ({constraint})" if constraint else where) from error


def _fresh_ids(model: type[Model], count: int) -> list[int]:
    with connection.cursor() as cursor:
        query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
        cursor.execute(query, [model._meta.db_table, count])
        return sorted(pk for (pk,) in cursor.fetchall())


def _named(document: Values) -> dict[type[Model], dict[int, None]]:
    """Each number that a link or the history names, in order."""
    named: dict[type[Model], dict[int, None]] = defaultdict(dict)
    rows = [(section, row) for section in SECTIONS for row in document[section.name]]
    for edit in (edit for change in document["history"] for edit in change["edits"]):
        section = BY_NAME[edit["section"]]
        named[section.model][edit["row"]] = None
        if edit["character"]:
            named[Character][edit["character"]] = None
        rows += [(section, edit["before"]), (section, edit["after"])]
    for section, row in rows:
        for key, model in section.links.items():
            if row.get(key):
                named[model][row[key]] = None
    return named


class _Loader:
    def __init__(self, campaign: Campaign, document: Values) -> None:
        self.campaign, self.document = campaign, document
        named = _named(document)
        self.sites = {it: self._sites_own(it, named[it.model]) for it in ENTRIES}
        # A deleted row gets an id too: an undo can bring it back, and must never reach another campaign's.
        numbers = named | {
            it.model: dict.fromkeys(row["id"] for row in document[it.name]) | named[it.model]
            for it in SECTIONS
        }
        self.ids = {
            model: dict(zip(its, _fresh_ids(model, len(its)), strict=True)) for model, its in numbers.items()
        }
        for section, found in self.sites.items():
            self.ids[section.model] |= found

    def _sites_own(self, section: Section, used: dict[int, None]) -> dict[int, int]:
        """Entries in use that this site's general catalogue has too, such as the book's, are not doubled."""
        prints = {row["id"]: entries.fingerprint(row) for row in self.document[section.name]}
        twins = Counter(prints.values())
        names = {
            row["name"]
            for row in self.document[section.name]
            if row["id"] in used and "\0" not in row["name"]
        }
        general = section.model._base_manager.filter(campaign=None, catalogue=None, name__in=names)
        known = {entries.fingerprint(values): pk for pk, values in entries.contents(section, general)}
        return {
            row: known[it] for row, it in prints.items() if row in used and twins[it] == 1 and it in known
        }

    def _columns(self, section: Section, values: Values, *, whole: bool = True) -> Values:
        columns = {
            section.column(key): self.ids[section.links[key]][value]
            if value and key in section.links
            else value
            for key, value in values.items()
        }
        return columns | ({"campaign_id": self.campaign.pk} if whole and "campaign" in section.links else {})

    def save(self, section: Section) -> None:
        rows = [row for row in self.document[section.name] if row["id"] not in self.sites.get(section, ())]
        ids, nested = self.ids[section.model], {ITEMS: "effects", ROLL_CALLS: "characters"}.get(section)
        made: list[Any] = [
            section.model(**self._columns(section, {key: row[key] for key in section.keys if key != nested}))
            for row in rows
        ]
        for row, new in zip(rows, made, strict=True):
            new.pk = ids[row["id"]]
            if isinstance(new, Searchable):
                new.fill_search_text()
        section.model._base_manager.bulk_create(made, BATCH)
        if section is ITEMS:
            self._save_effects(rows)
        elif section is ROLL_CALLS:
            self._save_called(rows)

    def _save_effects(self, items: list[Values]) -> None:
        effects = ((self.ids[Item][item["id"]], Effect(**it)) for item in items for it in item["effects"])
        ItemEffect.objects.bulk_create((ItemEffect(item_id=pk, **it.as_dict()) for pk, it in effects), BATCH)

    def _save_called(self, calls: list[Values]) -> None:
        called = RollCall.characters.through
        pairs = (
            called(rollcall_id=self.ids[RollCall][call["id"]], character_id=self.ids[Character][character])
            for call in calls
            for character in call["characters"]
        )
        called.objects.bulk_create(pairs, BATCH)

    def save_history(self) -> None:
        changes, edits = [], []
        for entry in self.document["history"]:
            facts = {key: value for key, value in entry.items() if key != "edits"}
            changes.append(Change(campaign=self.campaign, **facts))
            edits += [self._edit(changes[-1], edit) for edit in entry["edits"]]
        Change.objects.bulk_create(changes, BATCH)
        Edit.objects.bulk_create(edits, BATCH)

    def _edit(self, change: Change, edit: Values) -> Edit:
        section = BY_NAME[edit["section"]]
        row_id, whole = self.ids[section.model][edit["row"]], not (edit["before"] and edit["after"])
        subject = subject_of(section.model, row_id)
        if edit["character"]:
            subject = subject_of(Character, self.ids[Character][edit["character"]])

        def stored(values: Values) -> Values:
            columns = self._columns(section, values, whole=whole) if values else {}
            return {
                key: str(it.astimezone(UTC)) if isinstance(it, datetime) else it
                for key, it in columns.items()
            }

        return Edit(
            change=change,
            model=section.model._meta.label_lower,
            row_id=row_id,
            subject=subject,
            before=stored(edit["before"]),
            after=stored(edit["after"]),
        )
