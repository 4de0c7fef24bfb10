from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.campaigns.catalogues import matching


class EntryAdmin(admin.ModelAdmin):
    """The site's own entries. A campaign's are its GM's secrets, and never appear here."""

    search_fields = ["search_text"]
    ordering = ["search_text"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(campaign=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        return matching(queryset, search_term), False
