"""Whatever the access layer and the services raise, as the API's answers."""

from typing import Any

from django.core.exceptions import RequestDataTooBig, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, views
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error

from campaign.core.views import TooOftenError, size_limits, why_missing


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case ValidationError() | exceptions.ValidationError(detail=list()):
            error = exceptions.ValidationError(as_serializer_error(error))
        case Http404() | exceptions.NotFound():
            error = exceptions.NotFound(why_missing(error))
        case RequestDataTooBig():
            error = exceptions.ParseError(size_limits())
        case exceptions.NotAuthenticated():
            error.detail = exceptions.ErrorDetail(_("Sign in, or send a token."))
        # The framework's own Hebrew has gaps.
        case exceptions.AuthenticationFailed():
            error.detail = exceptions.ErrorDetail(_("This token is not valid."))
        case exceptions.MethodNotAllowed():
            error.detail = exceptions.ErrorDetail(_("This address does not take that method."))
        case exceptions.UnsupportedMediaType():
            error.detail = exceptions.ErrorDetail(_("Send JSON, with Content-Type: application/json."))
        case TooOftenError():
            return Response({"detail": str(error)}, 429, headers={"Retry-After": str(error.seconds)})
    return views.exception_handler(error, context)
