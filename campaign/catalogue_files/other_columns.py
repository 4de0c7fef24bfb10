"""Columns that are none of an entry's own: each is a free field, a counter, an attribute or a skill."""

import re
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.catalogue_files import cells
from campaign.catalogue_files.columns import Kind
from campaign.catalogues.free_fields import FOR_PLAYERS
from campaign.core.fields import check_terms
from campaign.core.text import fold
from campaign.core.vocabulary import Vocabulary
from campaign.game import words
from campaign.game.free_rows import COUNTER, counter_text
from rules import Attribute, limits

IGNORE, FIELD, SHOWN_FIELD = "ignore", "field", "field_for_players"
COUNTED, SKILL, _ATTRIBUTE = "counter", "skill", "attribute"
_WHOLE = "json:"
# What an export writes before a colon in the header, as in “Counter: Hit points”.
MARKS: Vocabulary[str] = Vocabulary(
    {
        FIELD: pgettext_lazy("column", "Field"),
        SHOWN_FIELD: pgettext_lazy("column", "For players"),
        COUNTED: pgettext_lazy("column", "Counter"),
        SKILL: pgettext_lazy("column", "Skill"),
        _ATTRIBUTE: pgettext_lazy("column", "Attribute"),
    }
)
# The list or object of the entry in which each goes.
TARGETS = {FIELD: "free_fields", SHOWN_FIELD: "free_fields", COUNTED: "counters", SKILL: "skills"}
TARGETS |= {str(name): "attributes" for name in Attribute}
LABELS = {
    "effects": _("Effects"),
    "free_fields": _("Free fields"),
    "counters": _("Counters"),
    "attributes": _("Attributes"),
    "skills": _("Skills"),
    "checks": _("Its checks"),
    "translations": _("In English"),
}
# A number with a remark, as in “34 (4d8+16)”.
_REMARKED = re.compile(r"([^(]+?) ?\(.*", re.DOTALL)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
DASHES = ("-", "–", "—", "−")


def whole_role(column: str) -> str:
    """That of a column whose cell is all of that list or object."""
    return f"{_WHOLE}{column}"


def whole_of(role: str) -> str:
    return role.removeprefix(_WHOLE) if role.startswith(_WHOLE) else ""


def roles(kind: Kind) -> dict[str, Any]:
    """Those that a person may choose, with their labels."""
    if kind.has_effects:
        return {FIELD: _("A free field"), SHOWN_FIELD: _("A free field that players see")}
    attributes = {str(name): words.ATTRIBUTES[name] for name in Attribute}
    return {FIELD: _("A free field"), COUNTED: _("A counter"), SKILL: _("A skill's rank"), **attributes}


def meanings(kind: Kind) -> list[str]:
    """All that a column can be said to mean."""
    return [*kind.columns, *roles(kind), *map(whole_role, kind.wholes), IGNORE]


def marked(kind: Kind, header: str) -> tuple[str, str] | None:
    """The role and the name that a header states."""
    mark, _colon, name = (part.strip() for part in header.partition(":"))
    if fold(mark) == "json" and name in kind.wholes:
        return whole_role(name), name
    role = MARKS.find(mark) if fold(name) else None
    role = words.ATTRIBUTES.find(name) if role == _ATTRIBUTE else role
    return (str(role), name) if role and role in roles(kind) else None


def header_for(role: str, name: str) -> str:
    if TARGETS[role] == "attributes":
        return f"{MARKS[_ATTRIBUTE]}: {words.ATTRIBUTES.label(role)}"
    return f"{MARKS[role]}: {words.SKILLS.label(name) if role == SKILL else name}"


def key_of(role: str, name: str) -> str:
    """What a column's value is stored under."""
    if role == SKILL:
        check_terms([name])
        return words.SKILLS.find(name) or name
    return role if TARGETS[role] == "attributes" else name


def field_row(role: str, name: str, cell: str) -> dict[str, Any]:
    return (
        {"name": name, "value": cell, FOR_PLAYERS: True}
        if role == SHOWN_FIELD
        else {"name": name, "value": cell}
    )


def read_number(role: str, name: str, cell: str) -> tuple[Any, bool]:
    """What is stored, and whether the cell says more than that."""
    remarked = _REMARKED.fullmatch(cell)
    number = _THOUSANDS.sub("", remarked[1] if remarked else cell)
    if role != COUNTED:
        return cells.whole(number, limits.RANK if role == SKILL else limits.SCORE), bool(remarked)
    value, slash, most = (part.strip() for part in number.partition("/"))
    maximum = cells.whole(most, COUNTER) if most else None if slash else cells.whole(value, COUNTER)
    return {"name": name, "value": cells.whole(value, COUNTER), "maximum": maximum}, bool(remarked)


def counter_cell(row: dict[str, Any]) -> str | int:
    return int(row["value"]) if row.get("maximum") == row["value"] else counter_text(row)


def is_number(cell: str) -> bool:
    try:
        read_number(COUNTED, "", cell)
    except ValidationError:
        return False
    return True


def merged(stored: Any, given: Any, named: Mapping[str, set[str]]) -> Any:
    """What a file has no column for stays. `named` has the roles of each name that it has one for."""
    if isinstance(stored, dict):
        return {name: it for name, it in stored.items() if fold(name) not in named} | given
    waiting, rows = {fold(row["name"]): row for row in given}, []
    for old in stored:
        name = fold(old["name"])
        if new := waiting.pop(name, None):
            unsaid = old.get(FOR_PLAYERS) and SHOWN_FIELD not in named.get(name, ())
            rows.append(new | {FOR_PLAYERS: True} if unsaid else new)
        elif name not in named or not old["value"]:
            rows.append(old)
    return rows + list(waiting.values())
