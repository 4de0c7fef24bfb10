from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

import rules
from campaign.campaigns.models import Campaign
from campaign.characters.stored_checks import StoredCheck
from campaign.core.fields import NAME_LENGTH
from campaign.core.models import filled, one_of
from campaign.core.search import Searchable
from campaign.core.vocabulary import Vocabulary
from campaign.encounters.models import Encounter
from campaign.items.models import Item

MAX_SCENES = 200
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
    name = models.CharField(max_length=NAME_LENGTH)
    level = models.CharField(max_length=10, choices=LEVELS.choices, default=rules.AdventureLevel.NORMAL.value)
    status = models.CharField(max_length=10, choices=STATUSES.choices, default="draft")
    archived = models.BooleanField(default=False)
    gm_notes = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [filled("name"), one_of("level", LEVELS), one_of("status", STATUSES)]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.campaign_id, self.pk])


class Scene(Searchable):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="scenes")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    read_aloud = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    encounter = models.OneToOneField(Encounter, models.SET_NULL, null=True, related_name="scene")
    rest = models.BooleanField(default=False)
    acknowledged_run = ArrayField(
        models.CharField(max_length=20),
        default=list,
        help_text="The bands of the run of hard fights that ends here, when the GM let it stand.",
    )

    class Meta:
        ordering = ["position", "id"]
        constraints = [filled("name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.adventure.campaign_id, self.pk])

    def searched(self) -> list[str]:
        return [self.name, self.read_aloud, self.gm_notes]


class Treasure(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="treasure")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="treasure")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.item)

    @property
    def place(self) -> Scene:
        return self.scene


class PreparedCheck(StoredCheck):
    """In a scene, or with none, kept at hand for the whole campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_checks")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="checks")

    class Meta(StoredCheck.Meta):
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("check", args=[self.campaign_id, self.pk])
