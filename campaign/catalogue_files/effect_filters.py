"""What an effect applies to, as one cell: `all rolls`, `saves: fire`, `athletics`, `strength, dexterity`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalogue_files import cells
from campaign.catalogue_files.cells import Part
from campaign.catalogue_files.columns import ITEMS
from campaign.core.fields import check_terms
from campaign.core.text import fold, isolate, quote
from campaign.core.vocabulary import Terms, Vocabulary
from campaign.game import words
from campaign.items.effects import ROLLS

Filters = dict[str, list[str]]
GROUPS = ("rolls", "attributes", "skills", "tags")

_ALL: Vocabulary[str] = Vocabulary(
    {"all": gettext_lazy("all rolls")},
    also={"all": "any roll, every roll, everything, כל הגילגולים, כל גלגול, כל גילגול, הכל, הכול"},
)
_CLOSED: dict[str, Vocabulary[Any]] = {"rolls": words.ROLL_KINDS, "attributes": words.ATTRIBUTES}
_OPEN = {"skills": words.SKILLS, "tags": words.TAGS}
# The first group passes over what is in quote marks.
_BEFORE_TAGS = re.compile(
    r'((?<![^\s,;:])"(?:[^"]|"")*+")|:|\s(?:against|vs\.?|נגד|כנגד|מפני)\s', re.IGNORECASE
)
_LIKENESS = 0.75


def _folded(names: str) -> frozenset[str]:
    return frozenset(map(fold, names.split(",")))


# “Skill: athletics” says only what the name after it is.
_LABELS = _folded("skill, skills, attribute, attributes, כשרון, כישרון, כשרונות, כישרונות, תכונה, תכונות")
# None of these is the name of a new skill.
_VAGUE = _folded("?, none, n/a, nothing, check, checks, roll, rolls, אין, ללא, בדיקה, בדיקות, גלגול, גלגולים")


class FilterParser:
    """Skills and tags are open sets. A new one is taken, unless it looks like a slip for a known word."""

    def __init__(self, skills: Iterable[str] = (), tags: Iterable[str] = ()) -> None:
        self._known = {"skills": Terms(words.SKILLS, [*words.SKILLS, *skills])}
        self._known["tags"] = Terms(words.TAGS, [*words.TAGS, *tags])
        self._new = {group: Terms(built_in) for group, built_in in _OPEN.items()}
        self._tag_spellings = _spellings(words.ATTRIBUTES, *_OPEN.values())
        self._spellings = _spellings(_ALL, *_CLOSED.values(), *_OPEN.values())
        # Cells whose commas may have been meant as “or”.
        self.narrowed: set[str] = set()

    def read(self, cell: str) -> Filters:
        head, tail = _halves(cells.text(cell).removesuffix("."))
        if fold(head) in _LABELS:
            head, tail = tail, ""
        found = [self._before_colon(part) for part in cells.parts(head)]
        if ("all", "") in found:
            found = [it for it in found if it[0] in ("all", "tags")]
        elif len({group for group, _name in found}) > 1:
            self.narrowed.add(cell)
        found += [self._after_colon(part) for part in cells.parts(tail)]
        if not found:
            raise missing_filters()
        filters = {group: list(dict.fromkeys(it for of, it in found if of == group)) for group in GROUPS}
        for group, vocabulary in _CLOSED.items():
            filters[group] = [str(key) for key in vocabulary if key in filters[group]]
        for group in _OPEN:
            check_terms(filters[group])
        return filters

    def _before_colon(self, part: Part) -> tuple[str, str]:
        if not part.quoted:
            if _ALL.find(part.name):
                return "all", ""
            if known := self._find(part.name, GROUPS):
                return known
            if fold(part.name) in _VAGUE | _LABELS:
                raise missing_filters()
            if ITEMS.headers.find(part.name) == "armour":
                raise ValidationError(_("A bonus to armour goes in a column of its own, “Armour”."))
            _refuse_slip(part.name, self._spellings)
        return "skills", self._term("skills", part.name)

    def _after_colon(self, part: Part) -> tuple[str, str]:
        """A tag, unless it is known as something else, as in “saves: dexterity”."""
        if not part.quoted:
            if known := self._find(part.name, reversed(GROUPS)):
                return known
            _refuse_slip(part.name, self._tag_spellings)
        return "tags", self._term("tags", part.name)

    def _find(self, name: str, groups: Iterable[str]) -> tuple[str, str] | None:
        for group in groups:
            if (key := (_CLOSED.get(group) or self._known[group]).find(name)) is not None:
                return group, str(key)
        return None

    def _term(self, group: str, name: str) -> str:
        return self._known[group].find(name) or self._new[group].learn(name)


def missing_filters() -> ValidationError:
    return ValidationError(_("Say what the bonus applies to, such as “all rolls” or “saves: fire”."))


def _halves(cell: str) -> tuple[str, str]:
    colon = next((match for match in _BEFORE_TAGS.finditer(cell) if not match[1]), None)
    return (cell[: colon.start()], cell[colon.end() :]) if colon else (cell, "")


def _spellings(*vocabularies: Vocabulary[Any]) -> dict[str, str]:
    return {folded: name for it in vocabularies for folded, name in it.spellings.items()}


def _words_within(name: str, spellings: dict[str, str]) -> list[str]:
    """“Strength saves” is two known words, and no new skill."""
    padded = f" {re.sub(r'[^0-9a-zא-ת]+', ' ', fold(name))} "
    inside = [it for it in spellings if re.search(f" [ובל]?{re.escape(it)} ", padded)]
    return [spellings[it] for it in inside if not any(it != other and it in other for other in inside)]


def _abbreviated(name: str) -> list[str]:
    """The attributes that “STR/Dex” stands for."""
    starts = re.split("[ /.]+", fold(name).rstrip("."))
    found = [next((str(it) for it in words.ATTRIBUTES if it.startswith(start)), "") for start in starts]
    return found if all(found) and min(map(len, starts)) > 2 else []


def _refuse_slip(name: str, spellings: dict[str, str]) -> None:
    check_terms([name])
    within = _words_within(name, spellings) or _abbreviated(name)
    near = [spellings[it] for it in get_close_matches(fold(name), spellings, 1, _LIKENESS)]
    if likely := within if len(within) > 1 else near or within:
        message = _(
            "“%(value)s” is not known. Did you mean “%(likely)s”? "
            "If it is a skill or tag of your own, put it in quote marks."
        )
        facts = {"value": quote(name), "likely": isolate(", ".join(likely))}
        raise ValidationError(message % facts, "unknown")


def filters_text(filters: Filters) -> str:
    """The cell that reads back as these filters, in the reader's language."""
    head = [str(ROLLS[kind]) for kind in filters["rolls"]]
    head += [words.ATTRIBUTES.label(name) for name in filters["attributes"]]
    head += [_term_text(words.SKILLS, name) for name in filters["skills"]]
    tags = ", ".join(_term_text(words.TAGS, name) for name in filters["tags"])
    return ", ".join(head or [_ALL["all"]]) + (f": {tags}" if tags else "")


def _term_text(built_in: Vocabulary[str], name: str) -> str:
    # In quote marks it means the same on every site, whichever skills and tags that one knows.
    return built_in.label(name) if built_in.find(name) else cells.quoted(name)
