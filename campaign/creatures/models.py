from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.models import CatalogueEntry, in_readers_language
from campaign.core import db
from campaign.core.models import filled, json_values, json_within
from campaign.game import free_rows, words
from rules import Attribute, limits


class Creature(CatalogueEntry):
    tier = db.WordField(
        _("Tier"), words=words.TIERS, help_text=_("Relative to your party. An encounter can give it another.")
    )
    ranged = db.YesNoField(_("Ranged attack"))
    tags = db.TermsField(_("Tags"), help_text=_("For finding it, with commas between them: cave, undead."))
    notes = db.TextField(
        _("Notes"),
        rows=6,
        help_text=_("**Stars** make bold text. Dice such as 2d6+3 can be tapped to throw them."),
    )
    notes_en = db.TextField(_("English notes"), default="")
    attributes = models.JSONField(default=dict, help_text="The scores of those that it has.")
    skills = models.JSONField(default=dict, help_text="Each skill's name, with its rank.")
    counters = models.JSONField(default=list, help_text="Rows of name, value and maximum.")
    offered_checks = models.JSONField(
        default=list, editable=False, help_text="A site creature's checks, of which a campaign takes copies."
    )

    SITE_ONLY = [*CatalogueEntry.SITE_ONLY, "notes_en"]
    LONG_TEXTS = ["notes", "notes_en", "offered_checks"]
    STATISTICS = ["attributes", "skills", "free_fields", "counters"]

    class Meta:
        verbose_name = _("creature")
        verbose_name_plural = _("creatures")
        constraints = [
            filled("name"),
            json_values("attributes", json_within("@", limits.SCORE)),
            *free_rows.constraints(),
        ]

    def searched(self) -> list[str]:
        return [*super().searched(), *self.tags, *(self.translations.get(tag, "") for tag in self.tags)]

    def in_one_language(self) -> dict[str, Any]:
        shown = {"notes": self.shown_notes, "tags": self.shown_tags, "counters": self.shown_counters}
        return super().in_one_language() | shown | {"notes_en": "", "offered_checks": self.shown_checks}

    @property
    def shown_notes(self) -> str:
        return in_readers_language(self.notes, self.notes_en)

    @property
    def shown_tags(self) -> list[str]:
        return [self.shown(tag) for tag in self.tags]

    @property
    def shown_counters(self) -> list[dict[str, Any]]:
        return [it | {"name": self.shown(it["name"])} for it in self.counters]

    @property
    def shown_checks(self) -> list[dict[str, Any]]:
        """Those that it offers."""
        return [
            it
            | {key: self.shown(it[key]) for key in ("name", "on_failure")}
            | {"condition": (given := it["condition"]) and given | {"name": self.shown(given["name"])}}
            for it in self.offered_checks
        ]

    @property
    def scores(self) -> list[tuple[Attribute, int]]:
        """In the book's order, which a JSON column does not keep."""
        return [(name, self.attributes[name]) for name in Attribute if name in self.attributes]
