"""What is being rolled."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from types import MappingProxyType

from rules import limits
from rules.errors import RuleError, as_names, as_word, as_words, require_within, settle


class Attribute(StrEnum):
    STRENGTH = "strength"
    FITNESS = "fitness"
    DEXTERITY = "dexterity"
    CHARISMA = "charisma"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    WILLPOWER = "willpower"
    LUCK = "luck"


class RollKind(StrEnum):
    SAVE = "save"
    SKILL_CHECK = "skill_check"
    ATTRIBUTE_CHECK = "attribute_check"


ATHLETICS = "athletics"


@dataclass(frozen=True, slots=True)
class Check:
    """`luck` and `crude` overrule the house rules for this one roll; None follows them."""

    kind: RollKind
    attributes: Sequence[Attribute]
    skill: str | None = None
    tags: Collection[str] = frozenset()
    situational: int = 0
    luck: bool | None = None
    crude: bool | None = None

    def __post_init__(self) -> None:
        kind = as_word("kind", RollKind, self.kind)
        attributes = as_words("attributes", Attribute, self.attributes)
        if len(attributes) not in (1, 2) or len(set(attributes)) != len(attributes):
            raise RuleError("one_or_two_attributes", "attributes")
        if kind is RollKind.SKILL_CHECK and not self.skill:
            raise RuleError("skill_needed", "skill")
        require_within("situational", self.situational, limits.MODIFIER)
        skill = None if kind is RollKind.ATTRIBUTE_CHECK else self.skill or None
        settle(self, kind=kind, attributes=attributes, skill=skill, tags=as_names("tags", self.tags))

    def tied_to(self, skill: str | None) -> "Check":
        """The same roll in this skill, or in none. A save stays a save."""
        tested = RollKind.SKILL_CHECK if skill else RollKind.ATTRIBUTE_CHECK
        return replace(self, kind=self.kind if self.kind is RollKind.SAVE else tested, skill=skill)


def _test(*attributes: Attribute) -> Check:
    return Check(RollKind.ATTRIBUTE_CHECK, attributes)


def _save(attribute: Attribute, *tags: str, skill: str | None = None) -> Check:
    return Check(RollKind.SAVE, [attribute], skill, tags)


READY_MADE: Mapping[str, Check] = MappingProxyType(
    {
        "break_barrier": _test(Attribute.STRENGTH),
        "bend_bars": _test(Attribute.STRENGTH),
        "force_door": _test(Attribute.STRENGTH),
        "resist_petrification": _save(Attribute.STRENGTH, "petrification"),
        "resist_paralysis": _save(Attribute.STRENGTH, "paralysis"),
        "resist_poison": _save(Attribute.FITNESS, "poison"),
        "resist_disease": _save(Attribute.FITNESS, "disease"),
        "swim": _test(Attribute.FITNESS),
        "pick_lock": _test(Attribute.DEXTERITY),
        "find_trap": _test(Attribute.DEXTERITY, Attribute.WISDOM),
        "dodge_rocks": _save(Attribute.DEXTERITY, skill=ATHLETICS),
        "dodge_blades": _save(Attribute.DEXTERITY, skill=ATHLETICS),
        "dodge_breath": _save(Attribute.DEXTERITY, "fire", skill=ATHLETICS),
        "dodge_spit": _save(Attribute.DEXTERITY, "acid", skill=ATHLETICS),
        "jump_pit": _save(Attribute.DEXTERITY, skill=ATHLETICS),
        "persuade": _test(Attribute.CHARISMA),
        "perform": _test(Attribute.CHARISMA),
        "rally_troops": _test(Attribute.CHARISMA),
        "bluff": _test(Attribute.CHARISMA),
        "break_cipher": _test(Attribute.INTELLIGENCE),
        "read_runes": _test(Attribute.INTELLIGENCE),
        "understand_language": _test(Attribute.INTELLIGENCE),
        "recall_learning": _test(Attribute.INTELLIGENCE),
        "common_sense": _test(Attribute.WISDOM),
        "see_through_lie": _test(Attribute.WISDOM),
        "resist_illusion": _save(Attribute.WISDOM, "illusion"),
        "resist_charm": _save(Attribute.WILLPOWER, "charm", "mind_control"),
        "resist_enslavement": _save(Attribute.WILLPOWER, "enslavement", "mind_control"),
        "resist_fear": _save(Attribute.WILLPOWER, "fear", "mind_control"),
        "resist_mind_control": _save(Attribute.WILLPOWER, "mind_control"),
        "try_luck": _test(Attribute.LUCK),
    }
)
