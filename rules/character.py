"""Who is rolling."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType

from rules import limits
from rules.checks import Attribute
from rules.errors import as_word, require_within, settle
from rules.modifiers import Modifier


class Exhaustion(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    SEVERE = "severe"

    @property
    def level(self) -> int:
        return _LEVELS[self]

    def applying(self, level: "Exhaustion") -> "Exhaustion":
        """Tiring only tires: whoever is worse off stays so. `NONE` is a rest."""
        return self if 0 < _LEVELS[level] < self.level else Exhaustion(level)


_LEVELS = {exhaustion: level for level, exhaustion in enumerate(Exhaustion)}


@dataclass(frozen=True, slots=True)
class Character:
    attributes: Mapping[Attribute, int]
    skills: Mapping[str, int] = field(default_factory=dict)
    luck_modifier: int = 0
    exhaustion: Exhaustion = Exhaustion.NONE
    modifiers: Sequence[Modifier] = ()

    def __post_init__(self) -> None:
        scores = {as_word("attributes", Attribute, name): score for name, score in self.attributes.items()}
        for score in scores.values():
            require_within("attributes", score, limits.SCORE)
        for rank in self.skills.values():
            require_within("skills", rank, limits.RANK)
        require_within("luck_modifier", self.luck_modifier, limits.MODIFIER)
        settle(
            self,
            attributes=MappingProxyType(scores),
            skills=MappingProxyType(dict(self.skills)),
            exhaustion=as_word("exhaustion", Exhaustion, self.exhaustion),
            modifiers=tuple(self.modifiers),
        )

    def __hash__(self) -> int:
        scores, ranks = frozenset(self.attributes.items()), frozenset(self.skills.items())
        return hash((scores, ranks, self.luck_modifier, self.exhaustion, self.modifiers))


def armour_bonus(own: int, worn: Iterable[int]) -> int:
    """The bonus cap is about rolls, so every worn item's armour counts."""
    return own + sum(worn)
