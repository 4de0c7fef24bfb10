from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.models import CatalogueEntry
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
    attributes = models.JSONField(default=dict, help_text="The scores of those that it has.")
    skills = models.JSONField(default=dict, help_text="Each skill's name, with its rank.")
    free_fields = models.JSONField(default=list, help_text="Rows of name and value.")
    counters = models.JSONField(default=list, help_text="Rows of name, value and maximum.")

    HAS_PAGE = True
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
        return [*super().searched(), *self.tags]

    @property
    def scores(self) -> list[tuple[Attribute, int]]:
        """In the book's order, which a JSON column does not keep."""
        return [(name, self.attributes[name]) for name in Attribute if name in self.attributes]
