"""Keeps what opens an account or a campaign out of the log."""

import logging
import re

# The code of an invitation or of a reset link, in a path.
_CODE = re.compile(r"(/(?:join|invites|reset)/)[\w-]{12,}")
# Postgres quotes the row that it refused, over any number of lines, up to the end of that traceback.
_ROW = re.compile(r"^DETAIL:.*?(?=\n\nThe above exception|\n\nDuring handling|\Z)", re.MULTILINE | re.DOTALL)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _ROW.sub("DETAIL: (left out)", _CODE.sub(r"\1…", super().format(record)))
