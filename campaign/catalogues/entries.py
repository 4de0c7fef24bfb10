"""What items and creatures have in common: each is the site's, or one campaign's own."""

from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.services import require_gm
from campaign.core.fields import NAME_LENGTH
from campaign.core.search import Searchable


class Entry(Searchable):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, editable=False, related_name="%(class)ss"
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    name_en = models.CharField(
        _("English name"), max_length=NAME_LENGTH, blank=True, help_text=_("Shown to readers of English.")
    )
    sample = models.BooleanField(
        _("sample"), default=False, help_text=_("Invented here, not from the rulebook.")
    )
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("No longer offered. Whatever already uses it keeps it.")
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.shown_name

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.campaign_id, self.pk])

    def searched(self) -> list[str]:
        return [self.name, self.name_en]

    @property
    def shown_name(self) -> str:
        return in_readers_language(self.name, self.name_en)

    @property
    def site(self) -> bool:
        return self.campaign_id is None


AnyEntry = TypeVar("AnyEntry", bound=Entry)


def in_readers_language(text: str, english: str) -> str:
    return english if english and get_language() == "en" else text


def offered(model: type[AnyEntry], member: Member) -> QuerySet[AnyEntry]:
    """The campaign's own entries, then the site's. Players browse neither."""
    rows = model._default_manager.filter(Q(campaign_id=member.campaign_id) | Q(campaign=None), retired=False)
    return (
        rows.order_by(F("campaign").asc(nulls_last=True), "search_text", "id")
        if member.is_gm
        else rows.none()
    )


def require_own(member: Member, entry: Entry) -> None:
    require_gm(member)
    if entry.campaign_id != member.campaign_id:
        raise PermissionDenied(_("The site's catalogue is changed only in the admin panel."))


def uses(entry: Entry) -> list[models.Model]:
    """The sheets, encounters and scenes that use an entry: the `place` of each row that points at it."""
    relations = [it for it in entry._meta.related_objects if hasattr(it.related_model, "place")]
    rows = [row for it in relations for row in getattr(entry, str(it.get_accessor_name())).select_related()]
    return list(dict.fromkeys(row.place for row in rows))
