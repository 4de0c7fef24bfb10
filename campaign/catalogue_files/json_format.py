"""JSON, ours or another tool's. It is read as a table whose headers are its keys."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.catalogue_files import cells, nested
from campaign.catalogue_files.columns import KINDS, Kind
from campaign.catalogue_files.formats.grid import ABSENT, MAX_COLUMNS, MAX_ROWS, Grid, Row, tidy, too_long
from campaign.catalogue_files.header import Table
from campaign.catalogue_files.other_columns import IGNORE, whole_role
from campaign.catalogue_files.problems import Problem, Unreadable

FORMAT, VERSION = "melestra-catalogue", 1
_START = re.compile(r'\s*+(?://.*\n\s*+)?(?:\{\s*["}]|\[\s*(?:[{\[]|\]\s*$))')
# The API marks its entries with these, which mean nothing on another site.
_API_KEYS = {"id", "site"}
# Other games have these too, on scales of their own.
_OF_THIS_GAME = {"attributes", "skills"}
_DEPTHS = (6, 3, 2, 1)

Entry = dict[str, Any]


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def write(kind: Kind, entries: Iterable[Entry]) -> str:
    """One entry a line: small, and easy to compare."""
    lines = ",\n".join(f"  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    top = json.dumps({"format": FORMAT, "version": VERSION, "kind": kind.key})
    return f'{top[:-1]}, "entries": [\n{lines}\n]}}\n'


def table_in(kind: Kind, text: str) -> Table:
    try:
        return _table(kind, _entries(kind, nested.loads(text)))
    except json.JSONDecodeError as error:
        message = _("The JSON is broken at line %(line)s, column %(column)s.")
        raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from error
    except RecursionError as error:
        raise Unreadable(_("The JSON is nested too deeply, or holds damaged text or numbers.")) from error
    except ValidationError as error:
        raise Unreadable(error.messages[0]) from error


def _entries(kind: Kind, document: Any) -> list[Entry]:
    if isinstance(document, dict) and document.get("format") == FORMAT:
        if document.get("version") not in (str(VERSION), f"{VERSION}.0"):
            raise Unreadable(_("The file comes from a newer version of the site, or has no version."))
        if (other := KINDS.get(str(document.get("kind")), kind)).key != kind.key:
            raise Unreadable(_("This looks like a file of another kind: %(kind)s.") % {"kind": other.label})
        document = document.get("entries")
    elif isinstance(document, dict):
        document = _list_inside(kind, document)
    if not isinstance(document, list):
        raise Unreadable(_("This JSON is neither a catalogue's export nor a list of entries."))
    if len(document) > MAX_ROWS:
        raise too_long()
    for number, entry in enumerate(document, start=1):
        if not isinstance(entry, dict):
            raise Unreadable(str(Problem(_("Give a JSON object."), number)))
    return document


def _list_inside(kind: Kind, document: Entry) -> list[Any] | None:
    """A page of results, a single entry, or entries under their names."""
    lists = [it for it in document.values() if isinstance(it, list) and it and isinstance(it[0], dict)]
    named = any(kind.headers.find(key) == "name" for key in document)
    if named and not (document.keys() & {kind.key, "entries", "results", "monsters"}):
        return [document]
    if lists:
        return max(lists, key=len)
    if document and all(isinstance(it, dict) for it in document.values()):
        return [entry if "name" in entry else {"name": key} | entry for key, entry in document.items()]
    return None


def _table(kind: Kind, entries: list[Entry]) -> Table:
    keys = {key for entry in entries for key in entry}
    whole = {key for key in keys if _is_ours(kind, key, keys, entries)}
    roles = {key: whole_role(key) for key in whole}
    if keys >= _API_KEYS and (kind.has_effects or "tier" in keys):
        entries = [{key: it for key, it in entry.items() if key not in _API_KEYS} for entry in entries]
        roles |= dict.fromkeys(keys - whole - kind.columns.keys(), IGNORE)
    # Objects with keys of their own making, such as spells by name, would be a column for each.
    for depth in _DEPTHS:
        headers = list({key: None for entry in entries for key, _value in _leaves(entry, whole, depth)})
        if len(headers) <= MAX_COLUMNS:
            break
    if not entries:
        headers = ["name", *["tier"] * (not kind.has_effects)]
    shown = headers[:MAX_COLUMNS]
    listed = {key for key in shown if key in kind.columns and isinstance(kind.columns[key].empty, list)}

    def rows() -> Iterator[Row]:
        for number, entry in enumerate(entries, start=1):
            found = dict(_leaves(entry, whole, depth))
            yield Row(number, [_cell(found[it], it in listed) if it in found else ABSENT for it in shown])

    read = list(rows())
    return Table(Grid("", lambda: iter(read)), Row(0, headers, len(headers)), roles=roles)


def _is_ours(kind: Kind, key: str, keys: set[str], entries: list[Entry]) -> bool:
    """Among another tool's keys, one of ours may mean something else."""
    if key not in kind.wholes or (key in _OF_THIS_GAME and "tier" not in keys):
        return False
    if keys >= _API_KEYS | {"sample"} or keys <= {*kind.columns, *kind.wholes}:
        return True
    with suppress(ValidationError):
        for entry in entries:
            nested.read(kind, key, entry.get(key))
        return True
    return False


def _leaves(entry: Entry, whole: Iterable[str], depth: int, path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in entry.items():
        if isinstance(value, dict) and depth > 1 and key not in whole:
            yield from _leaves(value, (), depth - 1, f"{path}{key}.")
        else:
            yield f"{path}{key}", value


def _cell(value: Any, listed: bool) -> str:
    if not isinstance(value, list | dict):
        return _prose(value)
    names = listed and isinstance(value, list)
    cell = nested.Nested(cells.tags_text(map(_prose, value)) if names else _prose(value))
    cell.value = value
    return cell


def _prose(value: Any) -> str:
    """Another tool's list or object as a person would write it: “Bite: 1d6”, a line each."""
    if isinstance(value, list):
        between = "\n" if any(isinstance(it, dict) for it in value) else ", "
        return between.join(filter(None, map(_prose, value)))
    if isinstance(value, dict):
        parts = {key: text for key, it in value.items() if (text := _prose(it))}
        name = parts.pop("name", "")
        rest = "; ".join(it if name and len(parts) == 1 else f"{key}: {it}" for key, it in parts.items())
        return ": ".join(filter(None, [name, rest]))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else tidy(str(value))
