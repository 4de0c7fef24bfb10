from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Member, unordered_id
from campaign.characters.models import Character
from campaign.core import db
from campaign.core.models import filled
from campaign.core.vocabulary import Vocabulary
from campaign.pictures.models import Picture

KINDS: Vocabulary[str] = Vocabulary(
    {
        "note": pgettext_lazy("journal", "Note"),
        "person": pgettext_lazy("journal", "Person"),
        "place": pgettext_lazy("journal", "Place"),
        "handout": pgettext_lazy("journal", "Handout"),
        "lore": pgettext_lazy("journal", "Lore"),
        "picture": pgettext_lazy("journal", "Picture"),
    }
)
GLYPHS = {
    "note": "notebook-pen",
    "person": "user",
    "place": "map-pin",
    "handout": "scroll-text",
    "lore": "book-marked",
    "picture": "image",
}


class Page(models.Model):
    """What is known belongs to a character, and goes with it to its next player."""

    # A gap between serial numbers would tell a player of a secret page.
    id = models.BigIntegerField(primary_key=True, default=unordered_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    name = db.NameField(_("Page name"))
    kind = db.WordField(pgettext_lazy("journal", "Kind"), words=KINDS, default="note")
    subtitle = db.NameField(_("In a few words"), blank=True, help_text=_("Beside the name: herbalist, town."))
    text = db.TextField(_("Text"), rows=8)
    gm_notes = db.TextField(_("The GM's notes"), help_text=_("Players never see these."))
    everyone = db.YesNoField(_("Everyone knows it"))
    characters = models.ManyToManyField(Character, related_name="pages")
    pictures = models.ManyToManyField(Picture, related_name="pages", editable=False)
    # An account and not a member, so that a player who comes back finds their pages.
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    by_player = models.BooleanField(default=False, help_text="It outlasts the author's account, and a file.")
    from_table = models.BooleanField(default=False, help_text="Made by showing a text or a picture.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "name"]
        constraints = [filled("name")]
        indexes = [models.Index(fields=["campaign", "created_at"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.pk])


class Showing(models.Model):
    """A page was put before everyone, or before some characters."""

    id = models.BigIntegerField(primary_key=True, default=unordered_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="showings", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="showings")
    at = models.DateTimeField(default=timezone.now)
    raised_at = models.DateTimeField(default=timezone.now, help_text="Of its last repeat.")
    everyone = models.BooleanField(default=False)
    characters = models.ManyToManyField(Character, related_name="showings")
    standing = models.BooleanField(default=True, help_text="Until the GM takes it off the phones.")
    put_away_by = models.ManyToManyField(Member, related_name="+")

    class Meta:
        ordering = ["at"]
        indexes = [models.Index(fields=["campaign", "at"]), models.Index(fields=["campaign", "raised_at"])]

    def __str__(self) -> str:
        return str(self.page)
