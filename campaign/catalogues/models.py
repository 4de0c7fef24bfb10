from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign
from campaign.core.fields import NAME_LENGTH


def in_readers_language(text: str, english: str) -> str:
    return english if english and get_language() == "en" else text


class Catalogue(models.Model):
    """A named set of the site's entries. Those in none are the general catalogue, which is always on."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH, unique=True)
    name_en = models.CharField(
        _("English name"), max_length=NAME_LENGTH, blank=True, help_text=_("Shown to readers of English.")
    )
    description = models.TextField(_("description"), blank=True)
    published = models.BooleanField(
        _("published"),
        default=False,
        help_text=_("A GM can switch a published catalogue on. A draft is seen only here."),
    )
    campaigns = models.ManyToManyField(Campaign, related_name="catalogues", editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("catalogue")
        verbose_name_plural = _("catalogues")

    def __str__(self) -> str:
        return in_readers_language(self.name, self.name_en)
