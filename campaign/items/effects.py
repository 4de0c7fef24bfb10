"""What an item or a condition does to rolls."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core import formats
from campaign.core.text import isolate, number
from campaign.game import words
from rules import RollKind

MAX_EFFECTS = 20

ROLLS = {
    RollKind.SAVE.value: gettext_lazy("saves"),
    RollKind.SKILL_CHECK.value: gettext_lazy("skill checks"),
    RollKind.ATTRIBUTE_CHECK.value: gettext_lazy("attribute checks"),
}


@dataclass(frozen=True)
class Effect:
    value: int
    rolls: Sequence[str] = ()
    attributes: Sequence[str] = ()
    skills: Sequence[str] = ()
    tags: Sequence[str] = ()
    hidden: bool = False

    def as_dict(self) -> dict[str, Any]:
        return {name: list(it) if isinstance(it, tuple) else it for name, it in asdict(self).items()}

    def __str__(self) -> str:
        rolls = ", ".join(str(ROLLS[kind]) for kind in self.rolls) or _("all rolls")
        text = _("%(value)s to %(rolls)s") % {
            "value": number(formats.signed_text(self.value)),
            "rolls": rolls,
        }
        for phrase, vocabulary, names in (
            (_("%(effect)s with %(names)s"), words.ATTRIBUTES, self.attributes),
            (_("%(effect)s using %(names)s"), words.SKILLS, self.skills),
            (_("%(effect)s against %(names)s"), words.TAGS, self.tags),
        ):
            if names:
                text = phrase % {"effect": text, "names": _either(vocabulary.label(name) for name in names)}
        return text


def _either(names: Iterable[str]) -> str:
    word = _("or")
    return f" {word} ".join(isolate(name) for name in names)
