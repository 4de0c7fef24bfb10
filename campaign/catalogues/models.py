from typing import Any, Self, TypeVar

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign
from campaign.catalogues.free_fields import checked, is_short
from campaign.core import db
from campaign.core.fields import NAME_LENGTH
from campaign.core.models import fields_of
from campaign.core.search import Searchable
from campaign.pictures.models import one_picture


def in_readers_language(text: str, english: str) -> str:
    return english if english and get_language() == "en" else text


class Catalogue(models.Model):
    """A named set of the site's entries. Those in none are the general catalogue, which is always on."""

    name = db.NameField(_("Name"), unique=True)
    name_en = db.NameField(_("English name"), blank=True, help_text=_("Shown to readers of English."))
    description = db.TextField(_("Description"))
    description_en = db.TextField(_("English description"), default="")
    published = db.YesNoField(
        _("Published"), help_text=_("A GM can switch a published catalogue on. A draft is seen only here.")
    )
    campaigns = models.ManyToManyField(Campaign, related_name="catalogues", editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("catalogue")
        verbose_name_plural = _("catalogues")

    def __str__(self) -> str:
        return in_readers_language(self.name, self.name_en)

    @property
    def shown_description(self) -> str:
        return in_readers_language(self.description, self.description_en)


class CatalogueEntry(Searchable):
    """What items and creatures have in common: each is the site's, or one campaign's own."""

    # A GM does not see these columns: they belong to the site's catalogue.
    SITE_ONLY = ["catalogue", "sample", "retired", "name_en"]
    PREFETCHED: list[str] = []
    # A list leaves them unread.
    LONG_TEXTS: list[str] = []
    # Its JSON columns that people edit.
    STATISTICS = ["free_fields"]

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
    free_fields = models.JSONField(default=list, help_text="Rows of name and value.")
    translations = models.JSONField(
        default=dict, editable=False, help_text="The English of texts that have no column for it, by text."
    )

    # Only a campaign's own entry has one.
    picture = one_picture()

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

    def as_queryset(self) -> QuerySet[Self]:
        return type(self)._default_manager.filter(pk=self.pk)

    def write(self, changes: dict[str, Any]) -> None:
        """Saves a new entry, or these columns of a stored one."""
        for name, value in changes.items():
            setattr(self, name, checked(value) if name == "free_fields" else value)
        self.save(update_fields=list(changes) if self.pk else None)

    def in_one_language(self) -> dict[str, Any]:
        """The texts as the reader sees them. A GM keeps no translations."""
        return {"name": self.shown_name, "name_en": "", "free_fields": self.shown_fields, "translations": {}}

    def edited(self, changes: dict[str, Any]) -> dict[str, Any]:
        """An entry that came with an imported campaign may have translations, which would hide the edit."""
        stale = (f"{name}_en" for name, text in changes.items() if text != getattr(self, name))
        return {name: "" for name in stale if hasattr(self, name)} | changes

    @property
    def shown_name(self) -> str:
        return in_readers_language(self.name, self.name_en)

    def shown(self, text: str) -> str:
        return in_readers_language(text, self.translations.get(text, ""))

    @property
    def shown_fields(self) -> list[dict[str, Any]]:
        return [it | {key: self.shown(it[key]) for key in ("name", "value")} for it in self.free_fields]

    @property
    def short_fields(self) -> list[dict[str, Any]]:
        return [it for it in self.shown_fields if is_short(it)]

    @property
    def long_fields(self) -> list[dict[str, Any]]:
        return [it for it in self.shown_fields if not is_short(it)]

    @property
    def site(self) -> bool:
        return self.campaign_id is None


AnyEntry = TypeVar("AnyEntry", bound=CatalogueEntry)


def copy_name(name: str, language: str | None = None) -> str:
    with translation.override(language or translation.get_language()):
        suffix = " ({})".format(_("copy"))
    return name[: NAME_LENGTH - len(suffix)] + suffix
