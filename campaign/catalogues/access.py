from django.db.models import F, Q, QuerySet

from campaign.campaigns.models import Member
from campaign.catalogues.models import AnyEntry, Catalogue


def catalogues(member: Member) -> QuerySet[Catalogue]:
    """Those that a GM may switch on."""
    rows = Catalogue.objects.filter(published=True)
    return rows if member.is_gm else rows.none()


def switched_on(member: Member) -> QuerySet[Catalogue]:
    return catalogues(member).filter(campaigns=member.campaign_id)


def entries(model: type[AnyEntry], member: Member) -> QuerySet[AnyEntry]:
    """The campaign's own, then the site's. Players browse neither."""
    sites = Q(campaign=None, catalogue=None) | Q(catalogue__in=switched_on(member))
    rows = model._default_manager.filter(Q(campaign_id=member.campaign_id) | sites, retired=False)
    ordered = rows.order_by(F("campaign").asc(nulls_last=True), "search_text", "id")
    return ordered.prefetch_related(*model.PREFETCHED) if member.is_gm else rows.none()
