"""Saves a file as a new campaign, whole or not at all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from importlib import import_module
from io import BytesIO
from typing import IO, Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.adventures.models import PreparedCheck
from campaign.campaign_files import shapes
from campaign.campaign_files.exporting import contents
from campaign.campaign_files.parsing import BATCH, CampaignFile, checked, damaged
from campaign.campaigns.content import Section, Values, sections
from campaign.campaigns.history.records import as_json, subject_of
from campaign.campaigns.models import Campaign, Change, Edit, Member
from campaign.campaigns.services import create_campaign
from campaign.characters.models import Character
from campaign.core.models import fields_of
from campaign.core.search import Searchable
from campaign.core.text import isolate
from campaign.evenings.services.gathering import gather
from campaign.pictures import services as pictures
from campaign.pictures.models import Picture
from campaign.texts import index


def import_campaign(source: IO[bytes], owner: User, *, limited: bool = True) -> Campaign:
    """`owner` becomes its one member, as GM."""
    file = CampaignFile(source, limited=limited)
    with transaction.atomic():
        with _blaming("campaign"):
            loader = _Loader(file, create_campaign(owner, **file.settings()))
        for section in sections().values():
            with _blaming(section.name):
                (loader.save_pictures if section.model is Picture else loader.save)(section)
        with _blaming("history"):
            loader.save_history()
        loader.drop_doubles()
        if file.is_of_first_release:
            _add_built_in_tags(loader.campaign)
        index.rebuild(loader.campaign.pk)
        if not loader.campaign.evenings.exists():
            # An older file has play, and no evenings.
            gather(loader.campaign.members.get())
    return loader.campaign


def _add_built_in_tags(campaign: Campaign) -> None:
    """As the upgrade does to a database of that release."""
    untagged = PreparedCheck.objects.filter(campaign=campaign, kind="save", tags=[])
    for *names, attribute, tags in import_module("campaign.adventures.migrations.0009_built_in_tags").SAVES:
        untagged.filter(name__in=names, attributes=[attribute]).update(tags=tags)


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError, OverflowError) as error:
        constraint = getattr(getattr(error.__cause__, "diag", None), "constraint_name", None)
        raise damaged(f"{where} ({constraint})" if constraint else where) from error


def _fresh_ids(model: type[Model]) -> Iterator[int]:
    while model._meta.pk.has_default():
        yield model._meta.pk.get_default()
    query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, 100)"
    while True:
        with connection.cursor() as cursor:
            cursor.execute(query, [model._meta.db_table])
            ids = sorted(pk for (pk,) in cursor.fetchall())
        yield from ids


def _require_sound(section: Section, values: Values, where: str) -> None:
    if section.wrong_key and (key := section.wrong_key(values)):
        raise damaged(f"{where}.{key}")


class _Loader:
    def __init__(self, file: CampaignFile, gm: Member) -> None:
        self.file, self.gm, self.campaign = file, gm, gm.campaign
        self.fresh: dict[type[Model], Iterator[int]] = {}
        # By model, the id that each of the file's numbers gets.
        self.ids: dict[type[Model], dict[int, int]] = defaultdict(dict)
        # By model, the site's entry that is the same as a new one, and the new ones that it has stood in for.
        self.site_twins: dict[type[Model], dict[int, int]] = defaultdict(dict)
        self.doubles: dict[type[Model], set[int]] = defaultdict(set)
        for model, section in sections().items():
            for place, number in enumerate(file.numbers(section)):
                if not number or number in self.ids[model]:
                    raise damaged(f"{section.name}[{place}].id")
                self._allot(model, number)
        file.numbers(shapes.HISTORY)

    def _allot(self, model: type[Model], number: int) -> None:
        self.ids[model][number] = next(self.fresh.setdefault(model, _fresh_ids(model)))

    def _id(self, model: type[Model], number: Any, where: str | None = None) -> Any:
        """With no `where` to blame it is the history that asks, and the row may have been deleted."""
        if number is None:
            return None
        if number not in self.ids[model]:
            if where:
                raise damaged(where)
            # It gets an id too: an undo can bring it back, and must never reach another campaign's.
            self.file.count_row()
            self._allot(model, number)
        pk = self.ids[model][number]
        if pk in self.site_twins[model]:
            self.doubles[model].add(pk)
        return self.site_twins[model].get(pk, pk)

    def _owned(self, section: Section) -> Values:
        has_campaign = any(it.name == "campaign" for it in fields_of(section.model))
        return {"campaign_id": self.campaign.pk} if has_campaign else {}

    def save_pictures(self, section: Section) -> None:
        """Each is checked and decoded like an upload."""
        for batch in self.file.batches(section):
            for where, row in batch.items():
                try:
                    drawn = pictures.decode(BytesIO(row["content"]), exported=True)
                except ValidationError as error:
                    raise ValidationError(f"{isolate(where)}: {error.messages[0]}", "damaged") from error
                columns = {key: row[key] for key in shapes.fields(section) if key in row}
                pk = self.ids[Picture][row["id"]]
                pictures.store(self.gm, drawn, limited=self.file.limited, pk=pk, **columns)

    def save(self, section: Section) -> None:
        siblings: Counter[int | None] = Counter()
        most = shapes.most_rows(section)
        for batch in self.file.batches(section):
            made = defaultdict(list)
            for where, row in batch.items():
                siblings[row.get(section.parent)] += 1
                if most and siblings[row.get(section.parent)] > most:
                    message = _("The file has too many rows in “%(section)s”: the limit is %(limit)s.")
                    raise ValidationError(message % {"section": isolate(section.name), "limit": f"{most:,}"})
                _require_sound(section, row, where)
                for new in self._instances(section, section.relinked(row, self._id), where):
                    made[type(new)].append(new)
            for model, rows in made.items():
                model._base_manager.bulk_create(rows, BATCH)
        if shapes.is_shared(section.model):
            self._find_site_twins(section)

    def _instances(self, section: Section, row: Values, where: str) -> list[Model]:
        """The row itself, then those of other tables that the file writes inside it."""
        new, inside = section.model(pk=self.ids[section.model][row.pop("id")], **self._owned(section)), []
        for key, value in row.items():
            if key in section.nested:
                relation: Any = section.model._meta.get_field(section.nested[key][0])
                inside += [relation.related_model(**{relation.field.name: new}, **it) for it in value]
            elif (field := shapes.fields(section)[key]).many_to_many:
                ids = {self._id(field.related_model, it, f"{where}.{key}") for it in value}
                if len(ids) < len(value):
                    raise damaged(f"{where}.{key}")
                ours, theirs = (f"{it._meta.model_name}_id" for it in (section.model, field.related_model))
                inside += [getattr(section.model, key).through(**{ours: new.pk, theirs: pk}) for pk in ids]
            elif field.is_relation:
                setattr(new, field.attname, self._id(field.related_model, value, f"{where}.{key}"))
            else:
                setattr(new, key, value)
        if isinstance(new, Searchable):
            new.fill_search_text()
        return [new, *inside]

    def _find_site_twins(self, section: Section) -> None:
        """Entries in use that this site's general catalogue has too, such as the book's, are not doubled."""
        general = section.model._base_manager.filter(campaign=None, catalogue=None)
        own = section.model._base_manager.filter(campaign=self.campaign)
        sites: dict[bytes, list[int]] = defaultdict(list)
        ours: dict[bytes, list[int]] = defaultdict(list)
        for alike, rows, others in ((sites, general, own), (ours, own, general)):
            for pk, values in contents(section, rows.filter(name__in=others.values("name"))):
                alike[sha256(msgspec.json.encode(values)).digest()].append(pk)
        self.site_twins[section.model] = {
            pks[0]: sites[it][0] for it, pks in ours.items() if len(pks) == 1 and it in sites
        }

    def drop_doubles(self) -> None:
        for model, ids in self.doubles.items():
            model._base_manager.filter(pk__in=ids).delete()

    def save_history(self) -> None:
        for batch in self.file.batches(shapes.HISTORY):
            changes, edits = [], []
            for where, entry in batch.items():
                its_edits = entry.pop("edits")
                changes.append(Change(campaign=self.campaign, **entry))
                edits += [
                    self._edit(changes[-1], it, f"{where}.edits[{at}]") for at, it in enumerate(its_edits)
                ]
            Change.objects.bulk_create(changes)
            Edit.objects.bulk_create(edits, BATCH)

    def _edit(self, change: Change, edit: Values, where: str) -> Edit:
        section = next(it for it in sections().values() if it.name == edit["section"])
        model, before, after = section.model, edit["before"], edit["after"]
        changed = before and before.keys() == after.keys()
        # A sheet is deleted for good, with its history.
        made_or_deleted = model is not Character and bool(before) != bool(after)
        of_sheet = Character in (model, section.links.get(section.parent))
        if not (changed or made_or_deleted) or of_sheet != bool(edit["character"]):
            raise damaged(where)
        row_id = self._id(model, edit["row"])
        subject = (Character, self._id(Character, edit["character"])) if of_sheet else (model, row_id)
        new = Edit(change=change, model=model._meta.label_lower, row_id=row_id, subject=subject_of(*subject))
        new.before = before and self._stored(section, before, f"{where}.before", whole=made_or_deleted)
        new.after = after and self._stored(section, after, f"{where}.after", whole=made_or_deleted)
        return new

    def _stored(self, section: Section, given: Values, where: str, *, whole: bool) -> Values:
        values = checked(given, shapes.side_of_edit(section, whole=whole), where)
        fields = shapes.fields(section, in_history=True)
        if whole:
            values = {key: it.get_default() for key, it in fields.items() if key not in values} | values
        _require_sound(section, values, where)
        values = section.relinked(values, self._id)
        stored = self._owned(section) if whole else {}
        for key, field in fields.items():
            if key in values:
                value = values[key]
                value = value.astimezone(UTC) if isinstance(value, datetime) else value
                stored[field.attname] = self._id(field.related_model, value) if field.is_relation else value
        return as_json(stored)
