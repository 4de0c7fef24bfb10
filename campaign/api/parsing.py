import json
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = json.loads(stream.read())
            # Half a surrogate pair, or a NaN, could be neither stored nor quoted in an answer.
            json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        except json.JSONDecodeError as error:
            message = _("The JSON is broken at line %(line)s, column %(column)s.")
            raise ParseError(message % {"line": error.lineno, "column": error.colno}) from error
        except (ValueError, RecursionError) as error:
            raise ParseError(_("The JSON is nested too deeply, or holds damaged text or numbers.")) from error
        if not isinstance(data, dict):
            raise ParseError(_("Give a JSON object."))
        return data
