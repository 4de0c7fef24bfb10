"""Whatever the access layer and the services raise, as the API's answers."""

from typing import Any

from django.core.exceptions import RequestDataTooBig, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case ValidationError():
            error = exceptions.ValidationError(as_serializer_error(error))
        case Http404():
            error = exceptions.NotFound(
                _("There is nothing here. It may have been deleted, or not be yours to see.")
            )
        case RequestDataTooBig():
            error = exceptions.ParseError(_("The request was damaged or too large, so nothing was changed."))
        case exceptions.NotAuthenticated():
            error.detail = exceptions.ErrorDetail(_("Sign in, or send a token."))
    return exception_handler(error, context)
