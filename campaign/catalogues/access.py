from typing import Any

from django.db.models import Exists, F, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import get_language

from campaign.campaigns.models import Member
from campaign.catalogues.models import AnyEntry, Catalogue
from campaign.core.ordering import as_read

FIRST_OFFERS = 3


def catalogues(member: Member) -> QuerySet[Catalogue]:
    """Those that a GM may switch on."""
    rows = Catalogue.objects.filter(published=True)
    return rows if member.is_gm else rows.none()


def switched_on(member: Member) -> QuerySet[Catalogue]:
    return catalogues(member).filter(campaigns=member.campaign_id)


def first_offers(member: Member) -> QuerySet[Catalogue]:
    """For a campaign that has switched none on."""
    return catalogues(member).exclude(Exists(switched_on(member))).order_by("pk")[:FIRST_OFFERS]


def by_name() -> Any:
    """The name that the reader sees."""
    return as_read(Coalesce(NullIf("name_en", Value("")), "name") if get_language() == "en" else "name")


def entries(model: type[AnyEntry], member: Member) -> QuerySet[AnyEntry]:
    """The campaign's own, then the site's. Players browse neither."""
    sites = Q(campaign=None, catalogue=None) | Q(catalogue__in=switched_on(member))
    rows = model._default_manager.filter(Q(campaign_id=member.campaign_id) | sites, retired=False)
    ordered = rows.order_by(F("campaign").asc(nulls_last=True), by_name(), "id")
    return ordered.prefetch_related(*model.PREFETCHED) if member.is_gm else rows.none()
