"""The API's views stand on the same access layer and services as the pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers, status
from rest_framework.exceptions import ParseError
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from campaign import live
from campaign.accounts import rate_limits
from campaign.accounts.access import account
from campaign.api.filters import Filters
from campaign.campaigns import history
from campaign.campaigns.access import READING, Policy, get_member_or_404
from campaign.campaigns.middleware import viewed_player_id
from campaign.campaigns.models import Member


class View(GenericAPIView):
    policy: Policy
    # OPTIONS describes the body of every POST, even of one that takes none.
    serializer_class: Any = serializers.Serializer
    takes_files = False
    # Whether a rate limit may refuse it.
    counts_tries = False
    # Its tag in the OpenAPI document, where that is not its app's.
    part = ""
    # For that document, by action or method: a GET's query, or else a body. A test sends each.
    examples: dict[str, dict[str, Any]] = {}
    example_answer: dict[str, Any] = {}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Read now: within Django's limit on size, and before a slow upload can hold the campaign's turn.
        if self.takes_files and request.content_type.startswith("multipart/"):
            pass  # A file may be larger than that limit, and is read once the caller is known.
        elif not request.body and "Transfer-Encoding" in request.headers:
            # Django reads a chunked body as empty, and every default would pass for what was sent.
            raise ParseError(_("Send the body with a Content-Length header."))
        super().initial(request, *args, **kwargs)

    def row_bytes(self) -> Any:
        """For a list whose rows may be large: an expression for about how much of the answer each takes."""
        return None

    def read(self, serializer: type[serializers.Serializer] | None = None, **context: Any) -> dict[str, Any]:
        """The request's body, checked. A PATCH may leave out any key, but each row that it sends is whole."""
        # As a plain dict: an empty form would read as "no" to every yes-or-no key.
        reader = (serializer or self.get_serializer_class())(
            data=dict(self.request.data), context={**self.get_serializer_context(), **context}
        )
        assert isinstance(reader, serializers.Serializer)
        if self.request.method == "PATCH":
            for field in reader.fields.values():
                field.required = False
        reader.is_valid(raise_exception=True)
        return dict(reader.validated_data)


class Calculator(View):
    policy = Policy.PUBLIC
    permission_classes = [AllowAny]
    part = "Calculators"
    counts_tries = True

    def check_throttles(self, request: Request) -> None:
        rate_limits.count_calculation(request)


class RateLimitedView(View):
    """Takes a password or a code. Not a `SignedIn`, whose transaction would undo the count of a wrong one."""

    policy = Policy.SIGNED_IN
    counts_tries = True


class SignedIn(View):
    """A write happens whole or not at all."""

    policy = Policy.SIGNED_IN

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method in READING:
            return super().dispatch(request, *args, **kwargs)
        with history.atomic():
            response = super().dispatch(request, *args, **kwargs)
            if response.status_code >= 400:
                transaction.set_rollback(True)
        return response


class InCampaign(SignedIn):
    policy = Policy.MEMBER
    member: Member
    # For a POST that only asks a question, and so need not wait its turn.
    only_reads = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        writing = request.method not in READING and not self.only_reads
        if "campaign_id" in kwargs:
            self.member = get_member_or_404(
                account(request),
                kwargs["campaign_id"],
                self.policy,
                writing=writing,
                as_player=viewed_player_id(request),
            )
            if writing:
                # Sent at the end, and only if the write is kept.
                live.notify_of_write(self.member.campaign_id)

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "member": getattr(self, "member", None)}


class GMView(InCampaign):
    policy = Policy.GM


class Writes(NamedTuple):
    """A view's services. Each gets the member, and then the fields, the row and its changes, or the row."""

    add: Any = None
    change: Any = None
    remove: Any = None


class ServiceViewSet(ViewSetMixin, InCampaign):
    """Lists, reads, makes, changes and deletes. A subclass says which rows, and which services."""

    filters: type[Filters] = Filters
    writes: Writes

    def rows(self) -> QuerySet[Any]:
        raise NotImplementedError

    def add(self, fields: dict[str, Any]) -> Any:
        return self.writes.add(self.member, **fields)

    def change(self, row: Any, changes: dict[str, Any]) -> None:
        self.writes.change(self.member, row, changes)

    def remove(self, row: Any) -> None:
        self.writes.remove(self.member, row)

    def shown(self, rows: Sequence[Any]) -> Sequence[Any]:
        """What the serializer gets in place of the rows."""
        return rows

    def context_of(self, row: Any) -> dict[str, Any]:
        """What the serializer needs to know of the row that a PATCH changes."""
        return {"row": row}

    def listed(self) -> Sequence[Any]:
        """The page of rows that the address asks for."""
        rows = self.filters.narrow(self.rows(), self.request.query_params, getattr(self, "member", None))
        return self.paginate_queryset(rows) or []

    def get_object(self) -> Any:
        return get_object_or_404(self.rows(), pk=self.kwargs["id"])

    def answer(self, row: Any, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(self.shown([row])[0]).data, code)

    def list(self, request: Request, **ids: int) -> Response:
        return self.get_paginated_response(self.get_serializer(self.shown(self.listed()), many=True).data)

    def retrieve(self, request: Request, **ids: int) -> Response:
        return self.answer(self.get_object())

    def create(self, request: Request, **ids: int) -> Response:
        rows = self.rows()
        return self.answer(rows.get(pk=self.add(self.read()).pk), status.HTTP_201_CREATED)

    def partial_update(self, request: Request, **ids: int) -> Response:
        row = self.get_object()
        self.change(row, self.read(**self.context_of(row)))
        return self.answer(row)

    def destroy(self, request: Request, **ids: int) -> Response:
        self.remove(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class GMViewSet(ServiceViewSet):
    policy = Policy.GM
