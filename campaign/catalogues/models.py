from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign
from campaign.core import db


def in_readers_language(text: str, english: str) -> str:
    return english if english and get_language() == "en" else text


class Catalogue(models.Model):
    """A named set of the site's entries. Those in none are the general catalogue, which is always on."""

    name = db.NameField(_("Name"), unique=True)
    name_en = db.NameField(_("English name"), blank=True, help_text=_("Shown to readers of English."))
    description = db.TextField(_("Description"))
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
