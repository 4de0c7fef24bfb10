from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from campaign.core.files import MEGABYTE
from campaign.core.quotas import Quota
from campaign.pictures.models import Picture

PICTURES = Quota(5000, _("A campaign can have at most %(limit)s pictures."))


def stored_bytes(pictures: QuerySet[Picture]) -> int:
    total: int = pictures.aggregate(total=Sum("stored_bytes", default=0))["total"]
    return total


def require_room(campaign_id: int, uploader_id: int, adding: int = 1) -> None:
    """Names only the limit: how much is taken would tell a player of the GM's pictures."""
    in_campaign = Picture.objects.filter(campaign=campaign_id)
    PICTURES.require_room(in_campaign)
    for rows, megabytes, message in (
        (
            in_campaign,
            settings.CAMPAIGN_PICTURES_MB,
            _("A campaign can have at most %(limit)s MB of pictures. A GM can delete some, under Pictures."),
        ),
        (
            Picture.objects.filter(uploader=uploader_id),
            settings.ACCOUNT_PICTURES_MB,
            _("An account can add at most %(limit)s MB of pictures, in all its campaigns together."),
        ),
    ):
        if stored_bytes(rows) + adding > megabytes * MEGABYTE:
            raise ValidationError(message % {"limit": f"{megabytes:,}"}, "quota")
