"""What each ready-made check is called."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from campaign.core.formats import signed_text
from campaign.core.text import listed, number
from campaign.core.vocabulary import Vocabulary
from campaign.game import words

READY_MADE: Vocabulary[str] = Vocabulary(
    {
        "break_barrier": gettext_lazy("Break through a barrier"),
        "bend_bars": gettext_lazy("Bend bars"),
        "force_door": gettext_lazy("Force a door"),
        "resist_petrification": gettext_lazy("Resist petrification"),
        "resist_paralysis": gettext_lazy("Resist paralysis"),
        "resist_poison": gettext_lazy("Resist poison"),
        "resist_disease": gettext_lazy("Resist disease"),
        "swim": gettext_lazy("Swim"),
        "pick_lock": gettext_lazy("Pick a lock"),
        "find_trap": gettext_lazy("Find a trap on a lock"),
        "dodge_rocks": gettext_lazy("Dodge falling rocks"),
        "dodge_blades": gettext_lazy("Dodge blades"),
        "dodge_breath": gettext_lazy("Dodge fiery breath"),
        "dodge_spit": gettext_lazy("Dodge acid spit"),
        "jump_pit": gettext_lazy("Jump a pit"),
        "persuade": gettext_lazy("Persuade"),
        "perform": gettext_lazy("Perform"),
        "rally_troops": gettext_lazy("Rally troops"),
        "bluff": gettext_lazy("Bluff"),
        "break_cipher": gettext_lazy("Break a cipher"),
        "read_runes": gettext_lazy("Read runes"),
        "understand_language": gettext_lazy("Understand a language"),
        "recall_learning": gettext_lazy("Recall learning"),
        "common_sense": gettext_lazy("Use common sense"),
        "see_through_lie": gettext_lazy("See through a lie"),
        "resist_illusion": gettext_lazy("Resist an illusion"),
        "resist_charm": gettext_lazy("Resist a charm"),
        "resist_enslavement": gettext_lazy("Resist enslavement"),
        "resist_fear": gettext_lazy("Resist fear"),
        "resist_mind_control": gettext_lazy("Resist mind control"),
        "try_luck": gettext_lazy("Trust to luck"),
    }
)


def by_attribute() -> list[tuple[str, list[tuple[str, str]]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, check in rules.READY_MADE.items():
        groups.setdefault(words.ATTRIBUTES[check.attributes[0]], []).append((key, READY_MADE[key]))
    return list(groups.items())


def describe(check: rules.Check) -> str:
    """Such as "Save against Acid: Dexterity, Athletics"."""
    kind = words.ROLL_KINDS[check.kind]
    if check.tags:
        tags = listed(sorted(words.TAGS.label(tag) for tag in check.tags))
        kind = _("%(effect)s against %(names)s") % {"effect": kind, "names": tags}
    skills = [words.SKILLS.label(check.skill)] if check.skill else []
    parts = [*(words.ATTRIBUTES[name] for name in check.attributes), *skills]
    return f"{kind}: {listed([*parts, *filter(None, [situational(check.situational)])])}"


def situational(value: int) -> str:
    return _("situational %(value)s") % {"value": number(signed_text(value))} if value else ""
