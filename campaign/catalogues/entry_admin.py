from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.core.search import matching


class EntryAdmin(admin.ModelAdmin):
    """The site's own entries. A campaign's are its GM's secrets, and never appear here."""

    search_fields = ["search_text"]
    ordering = ["search_text"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(campaign=None)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        # Postgres refuses a NUL, and a filter's value comes straight from the address.
        return "\0" not in value and super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        return matching(queryset, search_term), False
