"""Who failed a call, and where each of them stands with its consequence. The GM's alone."""

from dataclasses import dataclass, field

from campaign.characters.models import SavedCondition
from campaign.core.text import listed
from campaign.table.models import Roll, RollCall


@dataclass(frozen=True)
class Consequence:
    """Each list has the rolls that failed, one for a character."""

    condition: SavedCondition | None
    dismissed: bool
    due: list[Roll] = field(default_factory=list)
    given: list[Roll] = field(default_factory=list)
    # A condition would tell these players a verdict that they may not know.
    held: list[Roll] = field(default_factory=list)
    blind: list[Roll] = field(default_factory=list)

    @property
    def names(self) -> dict[str, str]:
        lists = {"due": self.due, "given": self.given, "held": self.held, "blind": self.blind}
        return {key: listed(str(roll.character) for roll in rolls) for key, rolls in lists.items() if rolls}


def consequence_of(call: RollCall) -> Consequence | None:
    if not (call.on_failure or call.condition):
        return None
    found = Consequence(call.condition, call.dismissed)
    rolls = sorted((it for it in call.answers if it.character_id), key=lambda it: it.character_id or 0)
    found.given.extend(roll for roll in rolls if roll.condition_given)
    given = {roll.character_id for roll in found.given}
    for roll in rolls:
        if not (roll.success or roll.retried or roll.character_id in given):
            (found.blind if call.blind else found.held if roll.held else found.due).append(roll)
    return found
