"""What a list's address may ask for: its filters, and its page."""

from itertools import accumulate
from typing import Any

from django.db.models import Func, IntegerField, QuerySet, Value
from django.http import QueryDict
from drf_spectacular.utils import extend_schema_field
from rest_framework import pagination, serializers
from rest_framework.request import Request

from campaign.api.fields import Number
from campaign.campaigns.models import Member
from campaign.core.search import matches, matching

USUAL_PAGE_SIZE = 100
PAGE_BYTES = 10_000_000
# What a row inside a row counts for, such as a character's odds in a check. It stands for the work too.
INNER_ROW_BYTES = 2000


def octets(*columns: str) -> Any:
    """The texts' size, which Postgres knows without reading them."""
    return sum(
        (Func(name, function="octet_length", output_field=IntegerField()) for name in columns), Value(0)
    )


class Query(serializers.Serializer):
    """Unlike a body, an address may have keys that are not its own. An empty value is no value."""

    @classmethod
    def of(cls, query: QueryDict, **context: Any) -> "Query":
        reader = cls(data={key: value for key, value in query.items() if value}, context=context)
        reader.is_valid(raise_exception=True)
        return reader


class Filters(Query):
    """Each key narrows the rows through its `by_…` method, or else must equal the column of its name."""

    @classmethod
    def narrow(cls, rows: QuerySet[Any], query: QueryDict, member: Member | None) -> QuerySet[Any]:
        filters = cls.of(query, member=member)
        for key, value in filters.validated_data.items():
            method = getattr(filters, f"by_{key}", None)
            rows = method(rows, value) if method else rows.filter(**{key: value})
        return rows


@extend_schema_field(str)
class Typed(serializers.Field):
    """As in a page's search box, nothing is refused."""

    def to_internal_value(self, data: Any) -> str:
        return str(data)


class ByWords(Filters):
    q = Typed(required=False, help_text="Words to find, in any letter case and with or without niqqud.")

    def by_q(self, rows: QuerySet[Any], typed: str) -> QuerySet[Any]:
        if hasattr(rows.model, "search_text"):
            return matching(rows, typed)
        names = rows.prefetch_related(None).values_list("pk", "name")
        return rows.filter(pk__in=[pk for pk, name in names if matches(name, typed)])


class PageQuery(Query):
    page = Number(range(1, 10**9), help_text="From 1. Past the last page, the answer is 404.")
    page_size = Number(
        range(1, 501), help_text=f"{USUAL_PAGE_SIZE} by default. A page of large rows holds fewer."
    )


class Pagination(pagination.PageNumberPagination):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        """Every page has as many rows as the one with the largest could hold, so that their numbers agree."""
        asked = int(PageQuery.of(request.query_params).validated_data.get("page_size", USUAL_PAGE_SIZE))
        self.page_size = asked
        if (size := view.row_bytes()) is not None:
            rows = queryset.model.objects.filter(pk__in=queryset.values("pk")).annotate(size=size)
            totals = accumulate(rows.order_by("-size").values_list("size", flat=True)[:asked])
            self.page_size = next((max(n, 1) for n, total in enumerate(totals) if total > PAGE_BYTES), asked)
        return super().paginate_queryset(queryset, request, view)

    def get_page_number(self, request: Request, paginator: Any) -> int:
        return int(PageQuery.of(request.query_params).validated_data.get("page", 1))

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        """`PageQuery` is documented in their place."""
        return []

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "nullable": True, "description": "That page's address."}
        count = {"type": "integer", "description": "Of all pages."}
        keys = {"count": count, "next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(keys), "properties": keys}
