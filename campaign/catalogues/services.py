from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet, RestrictedError
from django.utils.translation import gettext_lazy as _

from campaign import live
from campaign.campaigns import content, history
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.catalogues import access
from campaign.catalogues.admin_log import log_added, log_changed
from campaign.catalogues.models import AnyEntry, Catalogue, CatalogueEntry, copy_name
from campaign.catalogues.uses import campaigns_using, parts_of
from campaign.core.models import update
from campaign.texts import index


@history.atomic()
def switch(member: Member, *, on: Collection[int] = (), off: Collection[int] = ()) -> None:
    """One that has gone back to draft keeps its switch, for when it is published again."""
    require_gm(member)
    before = set(access.switched_on(member).values_list("pk", flat=True))
    on = set(access.catalogues(member).filter(pk__in=on).values_list("pk", flat=True)) - before
    off = before.intersection(off)
    member.campaign.catalogues.remove(*off)
    member.campaign.catalogues.add(*on)
    for section in content.sections().values() if on or off else ():
        if section.after_switching:
            section.after_switching(member, on, off)


def switch_on_only(member: Member, catalogue_ids: Collection[int]) -> None:
    others = access.switched_on(member).exclude(pk__in=catalogue_ids)
    switch(member, on=catalogue_ids, off=list(others.values_list("pk", flat=True)))


def notify_gms_who_use(entries: QuerySet[Any]) -> None:
    """An event would tell a player that an entry is in use in secret."""
    for campaign_id in campaigns_using(entries):
        live.notify_gms(campaign_id)


def require_own(member: Member, entry: CatalogueEntry) -> None:
    require_gm(member)
    if entry.campaign_id != member.campaign_id:
        raise PermissionDenied(_("The site's catalogue is changed only in the admin panel."))


def _require_room(member: Member, model: type[CatalogueEntry]) -> None:
    require_gm(member)
    content.require_room(model._default_manager.filter(campaign=member.campaign))


@transaction.atomic
def create_entry(model: type[AnyEntry], member: Member, **fields: Any) -> AnyEntry:
    _require_room(member, model)
    entry = model(campaign=member.campaign)
    entry.write(fields)
    return entry


@transaction.atomic
def copy_entry(member: Member, entry: AnyEntry) -> AnyEntry:
    """The campaign's own copy, to change. Whatever uses the original goes on using it."""
    _require_room(member, type(entry))
    texts = entry.in_one_language() | {"name": copy_name(entry.shown_name)}
    copy = entry.copy(campaign=member.campaign, catalogue=None, sample=False, **texts)
    for field, rows in parts_of(entry, member.campaign_id):
        content.require_room(rows.model.objects.filter(campaign=member.campaign), len(rows))
        for row in rows:
            row.pk = None
            setattr(row, field, copy)
        index.add(rows.model.objects.bulk_create(rows))
    return copy


@transaction.atomic
def change_entry(member: Member, entry: CatalogueEntry, changes: dict[str, Any]) -> None:
    require_own(member, entry)
    with content.watching_users(entry.as_queryset()):
        entry.write(entry.edited(changes))


@transaction.atomic
def delete_entry(member: Member, entry: CatalogueEntry) -> None:
    """An item that is in use only leaves the catalogue. Encounters keep their own copy of a creature."""
    require_own(member, entry)
    for _field, rows in parts_of(entry, member.campaign_id):
        rows.delete()
    try:
        entry.delete()
    except RestrictedError:
        entry.write({"retired": True})


def set_published(editor_id: Any, catalogues: QuerySet[Catalogue], published: bool) -> int:
    """Like those below, for the admin: it writes that panel's history, and counts the rows."""
    changing = catalogues.exclude(published=published)
    log_changed(editor_id, [(catalogue, ["published"]) for catalogue in changing])
    return changing.update(published=published)


@contextmanager
def changing_site_entries(entries: QuerySet[Any]) -> Iterator[None]:
    with transaction.atomic(), live.batched(), content.watching_users(entries):
        notify_gms_who_use(entries)
        yield


def change_site_entries(editor_id: Any, entries: QuerySet[Any], values_for: Callable[[Any], Any]) -> int:
    changed = []
    with changing_site_entries(entries):
        for entry in entries:
            if values := {name: it for name, it in values_for(entry).items() if getattr(entry, name) != it}:
                update(entry, values)
                changed.append((entry, list(values)))
        log_changed(editor_id, changed)
    return len(changed)


@transaction.atomic
def copy_site_entries(editor_id: Any, entries: QuerySet[Any]) -> int:
    copies = [
        entry.copy(name=copy_name(entry.name), name_en=entry.name_en and copy_name(entry.name_en, "en"))
        for entry in entries
    ]
    log_added(editor_id, copies)
    return len(copies)
