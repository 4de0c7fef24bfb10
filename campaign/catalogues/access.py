from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.catalogues.models import Catalogue


def catalogues(member: Member) -> QuerySet[Catalogue]:
    """Those that a GM may switch on."""
    rows = Catalogue.objects.filter(published=True)
    return rows if member.is_gm else rows.none()


def switched_on(member: Member) -> QuerySet[Catalogue]:
    return catalogues(member).filter(campaigns=member.campaign_id)
