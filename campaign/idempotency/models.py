from datetime import timedelta

from django.conf import settings
from django.db import models

KEPT_FOR = timedelta(days=7)


class Receipt(models.Model):
    """The first answer to a write. Without the request itself, nothing in it can be read."""

    id = models.CharField(primary_key=True, max_length=64)
    # No constraints: a receipt that races a deletion is left for the sweep, and fails neither request.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    sealed_answer = models.BinaryField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.id
