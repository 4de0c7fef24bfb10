"""Each of these names a row of any section, by that section's name and the row's id."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, unordered_id


class Wording(models.Model):
    """A row in the index. All of it is folded, and can be worked out again."""

    # With none, it is the site's.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+", db_index=False)
    section = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    name = models.TextField()
    other_name = models.TextField(help_text="In the other language.")
    name_typed_at = models.DateTimeField(null=True, help_text="By a form that saves as it is typed in.")
    signature = models.BinaryField(help_text="A bit for each run of three letters in its words.")
    links = ArrayField(models.TextField(), help_text="The names that it links to.")
    mentions = models.JSONField(
        help_text="Rows of a linked name, its text's fingerprint, and if it is shared."
    )
    shared_words = models.TextField()
    secret_words = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["section", "row_id"], name="one_wording_a_row")]
        indexes = [
            models.Index(fields=["campaign", "name"]),
            models.Index(fields=["campaign", "other_name"]),
            GinIndex(fields=["links"], fastupdate=False),
        ]

    def __str__(self) -> str:
        return self.name


class KeptLink(models.Model):
    """A row's link to something that has since been renamed.

    The text is not rewritten, since that would tell its readers a secret's new name.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    section = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    name = models.CharField(max_length=200)
    target_section = models.CharField(max_length=40)
    target_id = models.BigIntegerField()
    firm = models.BooleanField(default=True, help_text="False if something else of that name came first.")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["campaign", "name"]),
            models.Index(fields=["row_id"]),
            models.Index(fields=["target_id"]),
        ]

    def __str__(self) -> str:
        return self.name


class Version(models.Model):
    """One long text, as it was saved. The newest is as a rule the present one."""

    # A gap between serial numbers would tell a player that the GM wrote in secret.
    id = models.BigIntegerField(primary_key=True, default=unordered_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    section = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    field = models.CharField(max_length=40)
    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    earlier = models.BooleanField(default=False, help_text="It was written at some time before `at`.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reader = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="The player who wrote or replaced it."
    )
    typed_since = models.DateTimeField(null=True, help_text="For one that autosaves are still adding to.")

    class Meta:
        ordering = ["at"]
        indexes = [models.Index(fields=["row_id", "section"])]

    def __str__(self) -> str:
        return self.text
