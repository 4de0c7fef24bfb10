"""The request's body, refused before any field sees what could be neither stored nor quoted."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError, ValidationError

MAX_DEPTH = 20
# A NUL, or half a surrogate pair.
_DAMAGED = re.compile("[\0\ud800-\udfff]")


def _require_sound(value: object, path: tuple[str, ...] = ()) -> None:
    if isinstance(value, dict):
        sound = not any(map(_DAMAGED.search, value))
    elif isinstance(value, str):
        sound = not _DAMAGED.search(value)
    else:
        sound = not isinstance(value, float) or math.isfinite(value)
    if not sound or len(path) > MAX_DEPTH:
        problem: Any = [_("The JSON is nested too deeply, or holds damaged text or numbers.")]
        for key in reversed(path or ["non_field_errors"]):
            problem = {key: problem}
        raise ValidationError(problem)
    if isinstance(value, dict | list):
        for place, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _require_sound(inner, (*path, str(place)))


def _integer(digits: str) -> int | str:
    # Python refuses to convert thousands of digits. As text, they reach a field that can name its range.
    return int(digits) if len(digits) < 100 else digits


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = json.loads(stream.read(), parse_int=_integer)
        except json.JSONDecodeError as error:
            message = _("The JSON is broken at line %(line)s, column %(column)s.")
            raise ParseError(message % {"line": error.lineno, "column": error.colno}) from error
        except (ValueError, RecursionError) as error:
            raise ParseError(_("The JSON is nested too deeply, or holds damaged text or numbers.")) from error
        if not isinstance(data, dict):
            raise ParseError(_("Give a JSON object."))
        _require_sound(data)
        return data
