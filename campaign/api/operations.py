"""What each operation in the OpenAPI document gets unasked: its part, filters, refusals and examples."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework.serializers import ListSerializer

from campaign.api.filters import PageQuery
from campaign.campaigns.access import Policy

_PARTS = {"accounts": "Account", "api": "Account", "campaign_files": "Campaigns", "table": "The table"}
_PARTS |= dict.fromkeys(["items", "creatures", "catalogue_files"], "Catalogues")
_DETAIL = {"type": "object", "required": ["detail"], "properties": {"detail": {"type": "string"}}}
_BY_KEY = {"type": "object", "additionalProperties": {}}
_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any random text. For 7 days, a repeat with it gets the first answer and writes nothing.",
)
REFUSALS = {
    "400": "Bad input. Each message is under the key that caused it.",
    "401": "No sign-in, or a bad token.",
    "403": "The caller may see this and may not change it, or the CSRF header is missing.",
    "404": "It does not exist, or the caller may not see it.",
    "415": "The body is not JSON.",
    "422": "The `Idempotency-Key` was already used for a different request.",
    "429": "Too many tries. `Retry-After` says how many seconds to wait.",
    "503": "The database is away. Try again.",
}


class Operation(AutoSchema):
    def get_tags(self) -> list[str]:
        app = type(self.view).__module__.split(".")[1]
        return [getattr(self.view, "part", "") or _PARTS.get(app, app.capitalize())]

    def _takes_key(self) -> bool:
        return self.method != "GET" and getattr(self.view, "policy", None) is not Policy.PUBLIC

    def get_override_parameters(self) -> list[Any]:
        if self._takes_key():
            return [_KEY]
        many = isinstance(self.get_response_serializers(), ListSerializer)
        if self.method != "GET" or not (many or getattr(self.view, "action", None) == "list"):
            return []
        filters = getattr(self.view, "filters", None)
        return [filters, PageQuery] if filters and filters().fields else [PageQuery]

    def get_operation(self, *args: Any, **options: Any) -> Any:
        operation = super().get_operation(*args, **options)
        if operation:
            operation["responses"] = dict(
                sorted((self._refusals(operation) | operation["responses"]).items())
            )
            self._add_examples(operation)
            if getattr(self.view, "policy", None) is Policy.GM:
                operation["description"] = f"For a GM. {operation.get('description', '')}".strip()
        return operation

    def _refusals(self, operation: dict[str, Any]) -> dict[str, Any]:
        writes, takes_body = self.method != "GET", "requestBody" in operation
        places = {parameter["in"] for parameter in operation.get("parameters", ())} - {"header"}
        possible = {
            "400": writes or "query" in places,
            "403": writes,
            "404": bool(places),
            "415": takes_body,
            "422": self._takes_key(),
            "429": getattr(self.view, "counts_tries", False),
        }
        return {
            status: {
                "description": meaning,
                "content": {"application/json": {"schema": _BY_KEY if status == "400" else _DETAIL}},
            }
            for status, meaning in REFUSALS.items()
            if possible.get(status, True)
        }

    def _add_examples(self, operation: dict[str, Any]) -> None:
        action = getattr(self.view, "action", self.method.lower())
        example = getattr(self.view, "examples", {}).get(action, {})
        if example and "requestBody" in operation:
            operation["requestBody"]["content"]["application/json"]["example"] = example
        if answer := getattr(self.view, "example_answer", None):
            operation["responses"]["200"]["content"]["application/json"]["example"] = answer
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == "query" and parameter["name"] in example:
                parameter["example"] = example[parameter["name"]]
