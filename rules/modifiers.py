"""Bonuses and penalties, and which of them count on a roll."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass

from rules import limits
from rules.checks import Attribute, Check, RollKind
from rules.errors import as_names, as_words, require_within, settle


@dataclass(frozen=True, slots=True)
class Modifier:
    """Modifiers of one name share a source, unless `source_id` tells them apart or joins them."""

    source: str
    value: int
    rolls: Collection[RollKind] = frozenset()
    attributes: Collection[Attribute] = frozenset()
    skills: Collection[str] = frozenset()
    tags: Collection[str] = frozenset()
    source_id: str = ""

    def __post_init__(self) -> None:
        require_within("value", self.value, limits.MODIFIER)
        settle(
            self,
            rolls=frozenset(as_words("rolls", RollKind, self.rolls)),
            attributes=frozenset(as_words("attributes", Attribute, self.attributes)),
            skills=as_names("skills", self.skills),
            tags=as_names("tags", self.tags),
            source_id=self.source_id or self.source,
        )

    @property
    def general(self) -> bool:
        return not (self.attributes or self.skills or self.tags)

    def applies_to(self, check: Check) -> bool:
        return (
            _passes(self.rolls, [check.kind])
            and _passes(self.attributes, check.attributes)
            and _passes(self.skills, [check.skill])
            and _passes(self.tags, check.tags)
        )


PARTIAL_SHOCK = Modifier("partial_shock", -4)
NEW_CURSE = Modifier("curse", -2, rolls=[RollKind.SAVE])
NEW_POISON = Modifier("poison", -2, rolls=[RollKind.SAVE])


def outside_modifier(source: str, penalty: int) -> Modifier:
    """A side's outside penalty, on all of its rolls. It adds even to a condition of the same name."""
    require_within("penalty", penalty, limits.SIDE_PENALTY)
    return Modifier(source, -penalty, source_id="outside")


def _passes(wanted: Collection[object], found: Iterable[object]) -> bool:
    return not wanted or any(value in wanted for value in found)


def stack(modifiers: Iterable[Modifier], *, cap: bool) -> list[tuple[Modifier, Modifier | None]]:
    """Pairs each modifier with the one that beat it, or with None if it counts. Bonuses come first."""
    # Ties go by source, so that the order of the modifiers never matters.
    ranked = sorted(
        (modifier for modifier in modifiers if modifier.value),
        key=lambda it: (it.value < 0, -abs(it.value), not it.general, it.source_id, it.source),
    )
    winners: dict[Hashable, Modifier] = {}
    stacked = []
    for modifier in ranked:
        contest = modifier.source_id if modifier.value < 0 else modifier.general
        stacked.append((modifier, winners.get(contest)))
        if cap or modifier.value < 0:
            winners.setdefault(contest, modifier)
    return stacked
