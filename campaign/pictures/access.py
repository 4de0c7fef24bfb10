"""A picture is as secret as what it is on."""

from django.db.models import Q, QuerySet

from campaign.campaigns.content import sections
from campaign.campaigns.models import Member
from campaign.pictures.models import Picture
from campaign.pictures.uses import loose


def pictures(member: Member) -> QuerySet[Picture]:
    """Those that a member may see, and so may put on something. A player's upload is theirs until then."""
    rows = Picture.objects.filter(campaign_id=member.campaign_id)
    if member.is_gm:
        return rows
    seen = Q(pk__in=loose(rows.filter(uploader=member.user_id)))
    for section in sections().values():
        if section.pictures:
            seen |= Q(pk__in=section.pictures.seen(member))
    return rows.filter(seen)
