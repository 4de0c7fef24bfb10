"""Our own JSON. It is read by way of the rows that a spreadsheet would have, so both get the same checks."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.catalogue_files import cells
from campaign.catalogue_files.columns import APPLIES, BONUS, HIDDEN, KINDS, NAMESAKE, Kind
from campaign.catalogue_files.effect_filters import GROUPS, filters_text
from campaign.catalogue_files.formats.grid import MAX_ROWS, tidy, too_long
from campaign.catalogue_files.problems import Problem, Unreadable
from campaign.core.text import isolate, quote
from campaign.core.vocabulary import Terms, Vocabulary
from campaign.creatures.models import Creature
from campaign.game import words

FORMAT, VERSION = "melestra-catalogue", 1
_START = re.compile(r'\s*+(?://.*\n\s*+)?(?:\{\s*["}]|\[\s*(?:[{\[]|\]\s*$))')
# What the API adds to an entry.
_PASSED_OVER = {"id", "site", *Creature.STATISTICS}


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def write(kind: Kind, entries: Iterable[dict[str, Any]]) -> str:
    """One entry a line: small, and easy to compare."""
    lines = ",\n".join(f"  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    top = json.dumps({"format": FORMAT, "version": VERSION, "kind": kind.key})
    return f'{top[:-1]}, "entries": [\n{lines}\n]}}\n'


def entries_in(kind: Kind, text: str) -> list[Any]:
    """Those of an export, or of a bare list."""
    try:
        # Numbers stay text, for the cells' readers: Python refuses to convert a very long one.
        document = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        message = _("The JSON is broken at line %(line)s, column %(column)s.")
        raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from error
    except RecursionError as error:
        raise Unreadable(_("The JSON is nested too deeply, or holds damaged text or numbers.")) from error
    if isinstance(document, dict) and document.get("format") == FORMAT:
        if document.get("version") not in (str(VERSION), f"{VERSION}.0"):
            raise Unreadable(_("The file comes from a newer version of the site, or has no version."))
        if (other := KINDS.get(str(document.get("kind")), kind)).key != kind.key:
            raise Unreadable(_("This looks like a file of another kind: %(kind)s.") % {"kind": other.label})
        document = document.get("entries")
    if not isinstance(document, list):
        raise Unreadable(_("This JSON is neither a catalogue's export nor a list of entries."))
    if len(document) > MAX_ROWS:
        raise too_long()
    return document


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(tidy(key), value) is not value:
            raise Unreadable(_("“%(value)s” is given twice.") % {"value": quote(tidy(key))})
    return found


def rows_of(kind: Kind, number: int, entry: Any, problems: list[Problem]) -> Iterator[dict[str, str]]:
    """The cells of each row by column, or nothing if the entry has not the shape of one."""
    key = ""
    try:
        row: dict[str, str] = {}
        effects = []
        for key, value in _keys(entry, [*kind.fields, NAMESAKE, *["effects"] * kind.has_effects]).items():
            if key == "effects":
                effects = [_effect(effect) for effect in _list(value)]
                row |= {BONUS: "", APPLIES: "", HIDDEN: ""}
            else:
                row[key] = cells.tags_text(map(_text, value)) if _is_list(kind, key, value) else _text(value)
    except ValidationError as error:
        problems.append(Problem(" ".join(error.messages), number, key))
        return
    needed = {"name": ""} if kind.has_effects else {"name": "", "tier": ""}
    yield from (needed | row | effect for effect in effects or [{}])


def _is_list(kind: Kind, key: str, value: Any) -> bool:
    return isinstance(kind.columns[key].empty, list) and isinstance(value, list)


def _keys(value: Any, known: list[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValidationError(_("Give a JSON object."))
    for key in value:
        if key not in known and key not in _PASSED_OVER:
            raise Terms(Vocabulary({}), known).unknown(key)
    return {key: it for key, it in value.items() if key in known}


def _list(value: Any) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise ValidationError(_("Give a list."))
    return value or []


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise ValidationError(_("Give text."))
    return "" if value is None else tidy(str(value))


def _effect(value: Any) -> dict[str, str]:
    effect = _keys(value, ["value", *GROUPS, "hidden"])
    filters = {group: [_text(name) for name in _list(effect.get(group))] for group in GROUPS}
    filters["rolls"] = [words.ROLL_KINDS.read(name) for name in filters["rolls"]]
    filters["attributes"] = [words.ATTRIBUTES.read(name) for name in filters["attributes"]]
    if not (bonus := _text(effect.get("value"))):
        raise ValidationError(_("An effect needs its “%(key)s”.") % {"key": isolate("value")})
    return {BONUS: bonus, APPLIES: filters_text(filters), HIDDEN: _text(effect.get("hidden"))}
