"""What the OpenAPI document cannot work out from the views alone."""

from inspect import getmembers, isclass
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.utils import extend_schema, extend_schema_view

from campaign.api import base, fields, filters, serializers


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "campaign.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "The word `Token`, a space, and a token from the account page.",
        }


def summaries(**by_action: str) -> Any:
    return extend_schema_view(**{action: extend_schema(summary=text) for action, text in by_action.items()})


def base_classes() -> list[type]:
    """Their docstrings are about the code, and would stand as the description of every subclass."""
    modules = (base, fields, filters, serializers)
    ours = (it for module in modules for _name, it in getmembers(module, isclass))
    return [*get_lib_doc_excludes(), *ours]  # type: ignore[no-untyped-call]
