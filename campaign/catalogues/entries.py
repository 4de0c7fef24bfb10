"""What items and creatures have in common: each is the site's, or one campaign's own."""

from collections.abc import Iterator
from typing import Any, Self, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from campaign.campaigns import content
from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.services import require_gm
from campaign.catalogues.access import switched_on
from campaign.catalogues.models import Catalogue, in_readers_language
from campaign.core import db
from campaign.core.fields import NAME_LENGTH
from campaign.core.models import fields_of
from campaign.core.search import Searchable


class Entry(Searchable):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, editable=False, related_name="%(class)ss"
    )
    catalogue = models.ForeignKey(
        Catalogue,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="%(class)ss",
        verbose_name=_("catalogue"),
    )
    name = db.NameField(_("Name"))
    name_en = db.NameField(_("English name"), blank=True, help_text=_("Shown to readers of English."))
    sample = db.YesNoField(_("Sample"), help_text=_("Invented here, not from the rulebook."))
    retired = db.YesNoField(
        _("retired"),
        help_text=_("No longer offered. Whatever already uses it keeps it."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.shown_name

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.campaign_id, self.pk])

    def searched(self) -> list[str]:
        return [self.name, self.name_en]

    def copy(self, **changes: Any) -> Self:
        """A new entry like this one, saved."""
        names = (field.name for field in fields_of(type(self)) if not field.primary_key)
        copy = type(self)(**{name: getattr(self, name) for name in names} | changes)
        copy.save()
        return copy

    def in_one_language(self) -> dict[str, str]:
        """The texts as the reader sees them. A GM keeps no translations."""
        return {"name": self.shown_name, "name_en": ""}

    def edited(self, changes: dict[str, Any]) -> dict[str, Any]:
        """An entry that came with an imported campaign may have translations, which would hide the edit."""
        stale = (f"{name}_en" for name, text in changes.items() if text != getattr(self, name))
        return {name: "" for name in stale if hasattr(self, name)} | changes

    @property
    def shown_name(self) -> str:
        return in_readers_language(self.name, self.name_en)

    @property
    def site(self) -> bool:
        return self.campaign_id is None


AnyEntry = TypeVar("AnyEntry", bound=Entry)


def copy_name(name: str, language: str | None = None) -> str:
    with translation.override(language or translation.get_language()):
        suffix = " ({})".format(_("copy"))
    return name[: NAME_LENGTH - len(suffix)] + suffix


def offered(model: type[AnyEntry], member: Member) -> QuerySet[AnyEntry]:
    """The campaign's own entries, then the site's. Players browse neither."""
    sites = Q(campaign=None, catalogue=None) | Q(catalogue__in=switched_on(member))
    rows = model._default_manager.filter(Q(campaign_id=member.campaign_id) | sites, retired=False)
    return (
        rows.order_by(F("campaign").asc(nulls_last=True), "search_text", "id")
        if member.is_gm
        else rows.none()
    )


def require_own(member: Member, entry: Entry) -> None:
    require_gm(member)
    if entry.campaign_id != member.campaign_id:
        raise PermissionDenied(_("The site's catalogue is changed only in the admin panel."))


def copy_for(member: Member, entry: AnyEntry) -> AnyEntry:
    """The campaign's own copy, to change. Whatever uses the original goes on using it."""
    require_gm(member)
    content.require_room(type(entry)._default_manager.filter(campaign=member.campaign))
    texts = entry.in_one_language() | {"name": copy_name(entry.shown_name)}
    return entry.copy(campaign=member.campaign, catalogue=None, sample=False, **texts)


def _users(entries: QuerySet[Any]) -> Iterator[tuple[QuerySet[Any], str]]:
    """Each kind of row that points at these entries and has a `place`, with the field that points."""
    for relation in entries.model._meta.related_objects:
        if hasattr(relation.related_model, "place"):
            field = relation.field.name
            yield (
                relation.related_model._default_manager.filter(**{f"{field}__in": entries.values("pk")}),
                field,
            )


def places_of(entries: QuerySet[Any]) -> list[models.Model]:
    """The sheets, encounters and scenes that use any of these entries."""
    return list(dict.fromkeys(row.place for rows, _field in _users(entries) for row in rows.select_related()))


def ids_in_use(entries: QuerySet[Any]) -> set[int]:
    return {pk for rows, field in _users(entries) for pk in rows.values_list(field, flat=True)}


def uses(entry: Entry) -> list[models.Model]:
    return places_of(type(entry)._default_manager.filter(pk=entry.pk))
