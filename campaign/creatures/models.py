from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.entries import Entry
from campaign.core import quotas, words
from campaign.core.fields import TERM_LENGTH
from campaign.core.models import filled, one_of
from rules import Tier


class Creature(Entry):
    quota = quotas.CREATURES

    tier = models.CharField(_("tier"), max_length=20, choices=words.TIERS.choices)
    ranged = models.BooleanField(_("ranged attack"), default=False)
    tags = ArrayField(models.CharField(max_length=TERM_LENGTH), default=list, blank=True)
    notes = models.TextField(_("notes"), blank=True)

    class Meta:
        verbose_name = _("creature")
        verbose_name_plural = _("creatures")
        constraints = [filled("name"), one_of("tier", Tier)]

    def searched(self) -> list[str]:
        return [*super().searched(), *self.tags]
