"""How the rules refuse a value: with a code and its facts, for the caller to put into words."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

Word = TypeVar("Word", bound=StrEnum)


class RuleError(ValueError):
    """`code` names the cause, `field` the argument, and `facts` holds the values involved."""

    def __init__(self, code: str, field: str, **facts: object) -> None:
        super().__init__(f"{field}: {code} {facts}" if facts else f"{field}: {code}")
        self.code = code
        self.field = field
        self.facts = facts


def require_within(field: str, value: int, allowed: range) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value not in allowed:
        raise RuleError("out_of_range", field, value=value, low=allowed[0], high=allowed[-1])


def as_word(field: str, kind: type[Word], value: str) -> Word:
    """Lets a caller write "save" for `RollKind.SAVE`, and refuses a key that the game lacks."""
    try:
        return kind(value)
    except ValueError:
        raise RuleError("unknown", field, value=value) from None


def as_words(field: str, kind: type[Word], values: Iterable[str]) -> tuple[Word, ...]:
    return tuple(as_word(field, kind, value) for value in _several(field, values))


def as_names(field: str, names: Iterable[str]) -> frozenset[str]:
    return frozenset(_several(field, names))


def _several(field: str, names: Iterable[str]) -> Iterable[str]:
    # A bare string would pass as a list of its letters.
    if isinstance(names, str):
        raise RuleError("not_a_list", field, value=names)
    return names


def settle(frozen: object, **fields: object) -> None:
    """Stores the normal form of a frozen value's arguments, from its `__post_init__`."""
    for name, value in fields.items():
        object.__setattr__(frozen, name, value)
