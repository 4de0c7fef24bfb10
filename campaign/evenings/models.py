from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign, unordered_id
from campaign.characters.models import Character
from campaign.core import db
from campaign.core.markdown import public
from campaign.core.text import isolate


class Evening(models.Model):
    """A stretch of time. What happened in it is read from the other apps' rows, and is not copied."""

    id = models.BigIntegerField(primary_key=True, default=unordered_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="evenings", db_index=False)
    name = db.NameField(_("A name for the evening"), blank=True)
    recap = db.TextField(_("Recap"), rows=3, help_text=_("Every player reads the name and the recap."))
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(help_text="Of its last play.")
    closes_at = models.DateTimeField(help_text="A pause after that, or the start of the next evening.")
    shared_at = models.DateTimeField(null=True, help_text="Since when every player knows of it.")
    # Only those that every player knows of are counted, so a number has no gap and is the same for all.
    number = models.PositiveIntegerField(null=True)
    knowers = models.ManyToManyField(Character, related_name="evenings", help_text="Until it is shared.")
    dropped = models.BooleanField(default=False, help_text="Deleted. Its play must not open another.")

    class Meta:
        ordering = ["-started_at"]
        indexes = [models.Index(fields=["campaign", "started_at"], name="evenings_by_time")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(started_at__lte=models.F("ended_at"), ended_at__lt=models.F("closes_at")),
                name="evening_runs_forward",
            )
        ]

    def __str__(self) -> str:
        if not self.number:
            return self.name or gettext("Between evenings")
        title = gettext("Evening %(number)s") % {"number": self.number}
        return f"{title}: {isolate(self.name)}" if self.name else title

    def get_absolute_url(self) -> str:
        return reverse("evening", args=[self.campaign_id, self.pk])


class Note(models.Model):
    """A GM's line. It belongs to the evening that holds its time, whatever is split or merged."""

    id = models.BigIntegerField(primary_key=True, default=unordered_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="evening_notes", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    text = db.TextField(_("Text"))
    shared = db.YesNoField(_("Every player reads this"))
    about = db.NameField(blank=True, help_text="The section whose line of this time it corrects.")
    struck = models.BooleanField(default=False, help_text="That line is left out, for everyone.")

    class Meta:
        ordering = ["at", "text"]
        indexes = [models.Index(fields=["campaign", "at"], name="notes_by_time")]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "about", "at"], condition=~models.Q(about=""), name="one_note_a_line"
            )
        ]

    def __str__(self) -> str:
        return gettext("A note of an evening")

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign_id, self.pk])

    @property
    def players_text(self) -> str:
        return public(self.text).strip() if self.shared and not self.struck else ""


class NextEvening(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="next_evening")
    at = models.DateTimeField(null=True)
    place = db.NameField(_("Where"), blank=True)
    set_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.place
