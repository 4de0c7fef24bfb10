from django.utils.translation import gettext_lazy as _

from campaign.catalogues.models import CatalogueEntry
from campaign.core import db
from campaign.core.models import filled
from campaign.game import words


class Creature(CatalogueEntry):
    tier = db.WordField(
        _("Tier"), words=words.TIERS, help_text=_("Relative to your party. An encounter can give it another.")
    )
    ranged = db.YesNoField(_("Ranged attack"))
    tags = db.TermsField(_("Tags"), help_text=_("For finding it, with commas between them: cave, undead."))
    notes = db.TextField(_("Notes"))

    class Meta:
        verbose_name = _("creature")
        verbose_name_plural = _("creatures")
        constraints = [filled("name")]

    def searched(self) -> list[str]:
        return [*super().searched(), *self.tags]
