from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

import rules
from campaign.campaigns.models import Campaign
from campaign.characters.models import Gear
from campaign.characters.stored_checks import StoredCheck
from campaign.core import db
from campaign.core.models import filled
from campaign.core.search import Searchable
from campaign.core.vocabulary import Vocabulary
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.game import words
from campaign.items.models import Item
from campaign.pictures.models import Picture

MAX_SCENES = 200
MAX_TREASURE = 50
MAX_CREATURE_CHECKS = 30
LEVELS = Vocabulary(
    {
        rules.AdventureLevel.EASY: pgettext_lazy("adventure", "Easy"),
        rules.AdventureLevel.NORMAL: pgettext_lazy("adventure", "Normal"),
        rules.AdventureLevel.HARD: pgettext_lazy("adventure", "Hard"),
    }
)
STATUSES: Vocabulary[str] = Vocabulary(
    {"draft": _("Draft"), "ready": _("Ready"), "playing": _("In play"), "finished": _("Finished")}
)


class Adventure(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    name = db.NameField(_("Adventure name"))
    level = db.WordField(_("Meant to be"), words=LEVELS, default=rules.AdventureLevel.NORMAL)
    status = db.WordField(_("Status"), words=STATUSES, default="draft")
    archived = models.BooleanField(default=False)
    gm_notes = db.TextField(_("The GM's notes"))

    class Meta:
        ordering = ["id"]
        constraints = [filled("name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.campaign_id, self.pk])


class Scene(Searchable):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="scenes")
    position = models.PositiveSmallIntegerField()
    name = db.NameField(_("Scene name"))
    read_aloud = db.TextField(_("To read aloud"), rows=5)
    gm_notes = db.TextField(
        _("The GM's notes"),
        rows=5,
        help_text=_("In both, **stars** make bold text, a dash starts a list, and [[a name]] makes a link."),
    )
    encounter = models.OneToOneField(Encounter, models.SET_NULL, null=True, related_name="scene")
    pictures = models.ManyToManyField(Picture, related_name="scenes", editable=False)
    rest = db.YesNoField(_("The party can rest at the end of this scene"))
    chapter = db.NameField(
        _("A chapter that starts here"), blank=True, default="", help_text=_("It goes on until the next one.")
    )
    played = db.YesNoField(pgettext_lazy("scene", "Played"))
    skipped = db.YesNoField(pgettext_lazy("scene", "Skipped"))
    # The bands of the run of hard fights that ends here, when the GM let it stand.
    acknowledged_run = db.WordsField(words=words.BANDS)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            filled("name"),
            models.CheckConstraint(condition=~models.Q(played=True, skipped=True), name="played_or_skipped"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.adventure.campaign_id, self.pk])

    @property
    def ahead(self) -> bool:
        return not (self.played or self.skipped)

    def searched(self) -> list[str]:
        return [self.name, self.read_aloud, self.gm_notes]


class Treasure(Gear):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="treasure")
    item = models.ForeignKey(Item, models.RESTRICT, null=True, related_name="treasure")
    shares = models.JSONField(default=list, help_text="Rows of name and quantity. The stash has no name.")

    @property
    def left(self) -> int:
        return max(self.quantity - sum(int(it["quantity"]) for it in self.shares), 0)


class PreparedCheck(StoredCheck):
    """A scene's or a creature's, or with neither, kept at hand for the whole campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_checks")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="checks")
    # It may be the site's, and an admin who deletes that must not delete what a GM wrote.
    creature = models.ForeignKey(Creature, models.SET_NULL, null=True, related_name="checks")

    class Meta(StoredCheck.Meta):
        ordering = ["id"]
        constraints = [
            *StoredCheck.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(scene=None) | models.Q(creature=None), name="one_place_a_check"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("check", args=[self.campaign_id, self.pk])
