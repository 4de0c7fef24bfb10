from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign, unordered_id
from campaign.core.templatetags import display


class Size(models.TextChoices):
    SMALL = "small"
    MEDIUM = "medium"
    FULL = "full"


def address(campaign_id: int, picture_id: int, size: str = Size.FULL) -> str:
    whole = display.address("picture", campaign_id, picture_id)
    return whole + ("" if size == Size.FULL else f"?size={size}")


class Picture(models.Model):
    """It never changes. It keeps no file name, which might give a secret away."""

    # A gap between serial numbers would tell a player of a secret one.
    id = models.BigIntegerField(primary_key=True, default=unordered_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    # Whose quota it counts toward.
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # Of all its renditions together.
    stored_bytes = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    added_at = models.DateTimeField(default=timezone.now)
    # When it was first found to be on nothing.
    loose_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["added_at"]

    def __str__(self) -> str:
        return str(_("Picture"))

    def get_absolute_url(self) -> str:
        return address(self.campaign_id, self.pk)


def one_picture() -> "models.ForeignKey[Picture | None]":
    """A row's `picture`. It has no place in the row's form: a gallery sets it."""
    return models.ForeignKey(
        Picture, models.SET_NULL, null=True, editable=False, related_name="+", verbose_name=_("Picture")
    )


class Rendition(models.Model):
    """The bytes have a table of their own, so that no list or join can load them."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="renditions", db_index=False)
    size = models.CharField(max_length=10, choices=Size)
    media_type = models.CharField(max_length=20)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_rendition_a_size")]

    def __str__(self) -> str:
        return self.size
