from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import AdminForm
from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import set_published


def _link(catalogue: Catalogue, kind: str) -> str:
    entries = getattr(catalogue, kind)
    route = f"admin:{entries.model._meta.app_label}_{entries.model._meta.model_name}"
    listing, importing = (
        f"{reverse(f'{route}_{it}')}?catalogue={catalogue.pk}" for it in ("changelist", "import")
    )
    return format_html(
        '<a href="{}">{}</a> · <a href="{}">{}</a>', listing, entries.count(), importing, _("Import")
    )


@admin.register(Catalogue)
class CatalogueAdmin(admin.ModelAdmin):
    """Says how many campaigns use a catalogue, and never which."""

    list_display = ["name", "name_en", "state", "item_count", "creature_count", "campaign_count"]
    form = AdminForm
    actions = ["publish", "withdraw"]

    @admin.display(description=_("State"), ordering="published")
    def state(self, catalogue: Catalogue) -> str:
        return str(_("Published") if catalogue.published else _("Draft"))

    @admin.display(description=_("Magic items"))
    def item_count(self, catalogue: Catalogue) -> str:
        return _link(catalogue, "items")

    @admin.display(description=_("Creatures"))
    def creature_count(self, catalogue: Catalogue) -> str:
        return _link(catalogue, "creatures")

    @admin.display(description=_("Campaigns that have it on"))
    def campaign_count(self, catalogue: Catalogue) -> int:
        return catalogue.campaigns.count()

    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, chosen: QuerySet[Catalogue]) -> None:
        self._set_published(request, chosen, True)

    @admin.action(description=_("Turn back into a draft"), permissions=["change"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Catalogue]) -> None:
        self._set_published(request, chosen, False)

    def _set_published(self, request: HttpRequest, chosen: QuerySet[Catalogue], published: bool) -> None:
        count = set_published(request.user.pk, chosen, published)
        self.message_user(request, _("Changed: %(count)s.") % {"count": count})
