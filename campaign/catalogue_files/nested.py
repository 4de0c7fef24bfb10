"""Values that are more than one cell: lists and objects, as JSON holds them. Each reader is as a cell's."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

import rules
from campaign.adventures.models import MAX_CREATURE_CHECKS
from campaign.catalogue_files import cells
from campaign.catalogue_files.columns import APPLIES, BONUS, HIDDEN, Kind
from campaign.catalogue_files.effect_filters import GROUPS, filters_text
from campaign.catalogue_files.formats.grid import tidy
from campaign.catalogues.free_fields import FOR_PLAYERS
from campaign.characters.models import ROUNDS
from campaign.characters.services import check_duration
from campaign.characters.stored_checks import columns
from campaign.core.fields import MAX_TERMS, NAME_LENGTH, TERM_LENGTH, check_count, check_terms
from campaign.core.text import isolate, quote
from campaign.core.vocabulary import Terms, Vocabulary
from campaign.game import words
from campaign.game.dice import read_dice
from campaign.game.errors import explained
from campaign.game.free_rows import COUNTER, MAX_FREE_ROWS, require_distinct_counters
from campaign.items.effects import MAX_EFFECTS


class Nested(str):
    """A JSON file's list or object, as a cell: its text, with the value itself beside it."""

    value: Any


def loads(text: str) -> Any:
    # Numbers stay text, for the cells' readers: Python refuses to convert a very long one.
    return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_once_each)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(tidy(key), value) is not value:
            raise _twice(tidy(key))
    return found


def _twice(name: str) -> ValidationError:
    return ValidationError(_("“%(value)s” is given twice.") % {"value": quote(name)})


def value_in(cell: str) -> Any:
    if isinstance(cell, Nested):
        return cell.value
    try:
        return loads(cell) if cell else None
    except (ValueError, RecursionError) as error:
        raise ValidationError(_("The cell should hold JSON, as an export writes it.")) from error


def read(kind: Kind, column: str, value: Any) -> Any:
    if column == "free_fields":
        return [_free_field(it, kind) for it in _list(value, MAX_FREE_ROWS)]
    return _READERS[column](value)


def _object(value: Any, known: Sequence[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValidationError(_("Give a JSON object."))
    for key in value if known else ():
        if known and key not in known:
            raise Terms(Vocabulary({}), known).unknown(key)
    return value


def _pairs(value: Any) -> Iterable[tuple[str, str]]:
    return ((key, _text(it)) for key, it in _object({} if value is None else value).items())


def _list(value: Any, limit: int = MAX_TERMS) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise ValidationError(_("Give a list."))
    check_count(value or [], limit)
    return value or []


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise ValidationError(_("Give text."))
    return "" if value is None else cells.text(tidy(str(value)))


def _name(row: dict[str, Any]) -> str:
    if not (name := cells.name(_text(row.get("name")), NAME_LENGTH)):
        raise ValidationError(_("The name is missing."))
    return name


def _or_none(value: Any, reader: Callable[..., Any], *options: Any) -> Any:
    return reader(text, *options) if (text := _text(value)) else None


def _terms(value: Any, built_in: Vocabulary[str]) -> list[str]:
    names = [_text(name) for name in _list(value)]
    check_terms(names)
    return list(Terms(built_in, names))


def _free_field(value: Any, kind: Kind) -> dict[str, Any]:
    row = _object(value, ["name", "value", *[FOR_PLAYERS] * kind.has_effects])
    shown = {FOR_PLAYERS: True} if cells.yes_no(_text(row.get(FOR_PLAYERS))) else {}
    return {"name": _name(row), "value": _text(row.get("value")), **shown}


def _counters(value: Any) -> list[dict[str, Any]]:
    rows = [
        {
            "name": _name(row),
            "value": _or_none(row.get("value"), cells.whole, COUNTER) or 0,
            "maximum": _or_none(row.get("maximum"), cells.whole, COUNTER),
        }
        for row in (_object(it, ["name", "value", "maximum"]) for it in _list(value, MAX_FREE_ROWS))
    ]
    require_distinct_counters({"counters": rows})
    return rows


def _attributes(value: Any) -> dict[str, int]:
    pairs = ((cells.word(name, words.ATTRIBUTES), score) for name, score in _pairs(value) if score)
    return {name: cells.whole(score, rules.limits.SCORE) for name, score in pairs}


def _skills(value: Any) -> dict[str, int]:
    ranks: dict[str, int] = {}
    known, pairs = Terms(words.SKILLS), list(_pairs(value))
    check_terms([name for name, _rank in pairs])
    for name, rank in pairs:
        if known.find(name):
            raise _twice(name)
        ranks[known.learn(name)] = cells.whole(rank or "0", rules.limits.RANK)
    return {name: rank for name, rank in ranks.items() if rank}


def _effect(value: Any) -> dict[str, Any]:
    """`hidden` is None where the file does not say."""
    effect = _object(value, ["value", *GROUPS, HIDDEN])
    if not (bonus := _text(effect.get("value"))):
        raise ValidationError(_("An effect needs its “%(key)s”.") % {"key": isolate("value")})
    return {
        "value": cells.modifier(bonus),
        "rolls": [cells.word(_text(it), words.ROLL_KINDS) for it in _list(effect.get("rolls"))],
        "attributes": [cells.word(_text(it), words.ATTRIBUTES) for it in _list(effect.get("attributes"))],
        "skills": _terms(effect.get("skills"), words.SKILLS),
        "tags": _terms(effect.get("tags"), words.TAGS),
        HIDDEN: _or_none(effect.get(HIDDEN), cells.yes_no),
    }


def _effect_rows(value: Any) -> list[dict[str, str]]:
    """An item's effects are read by way of the rows that a spreadsheet would have."""
    return [
        {BONUS: str(it["value"]), APPLIES: filters_text(it), HIDDEN: _text(it[HIDDEN])}
        for it in map(_effect, _list(value))
    ]


def _condition(value: Any) -> dict[str, Any]:
    row = _object(value, ["name", HIDDEN, "effects", "rounds", "until_encounter_ends"])
    effects = map(_effect, _list(row.get("effects"), MAX_EFFECTS))
    condition = {
        "name": _name(row),
        HIDDEN: _or_none(row.get(HIDDEN), cells.yes_no),
        "effects": [it | {HIDDEN: bool(it[HIDDEN])} for it in effects],
        "rounds": _or_none(row.get("rounds"), cells.whole, ROUNDS),
        "until_encounter_ends": cells.yes_no(_text(row.get("until_encounter_ends"))),
    }
    check_duration(condition)
    return condition


def _check(value: Any) -> dict[str, Any]:
    of_roll = ["kind", "attributes", "skill", "tags", "situational", "luck", "crude"]
    row = _object(value, ["name", *of_roll, "dice", "on_failure", "condition"])
    skill = cells.name(_text(row.get("skill")), TERM_LENGTH)
    with explained():
        check = rules.Check(
            words.ROLL_KINDS.read(_text(row.get("kind"))),
            [words.ATTRIBUTES.read(_text(it)) for it in _list(row.get("attributes"))],
            words.SKILLS.find(skill) or skill,
            _terms(row.get("tags"), words.TAGS),
            _or_none(row.get("situational"), cells.modifier) or 0,
            *(_or_none(row.get(key), cells.yes_no) for key in ("luck", "crude")),
        )
    return {
        "name": cells.name(_text(row.get("name")), NAME_LENGTH),
        **columns(check),
        "dice": str(read_dice(_text(row.get("dice")))),
        "on_failure": _text(row.get("on_failure")),
        "condition": None if row.get("condition") is None else _condition(row["condition"]),
    }


_READERS: dict[str, Callable[[Any], Any]] = {
    "effects": _effect_rows,
    "counters": _counters,
    "attributes": _attributes,
    "skills": _skills,
    "checks": lambda value: [_check(it) for it in _list(value, MAX_CREATURE_CHECKS)],
    "translations": lambda value: dict(_pairs(value)),
}
