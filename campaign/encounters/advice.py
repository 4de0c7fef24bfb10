"""What each band and each warning about an encounter says."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from campaign.core.text import isolate, listed
from campaign.encounters.plans import Collapsed
from campaign.game import words
from rules import Band, Severity, WarningCode

EXPECT = {
    Band.PATHETIC: gettext_lazy("No risk. You decide whether it counts toward exhaustion."),
    Band.EASY: gettext_lazy("Little risk. It wears the party down and gives the world some weight."),
    Band.NORMAL: gettext_lazy("The party should win, though perhaps hurt, tired or short of supplies."),
    Band.HARD: gettext_lazy("Fit for a milestone, or to end an easy adventure. Someone may well collapse."),
    Band.DANGEROUS: gettext_lazy(
        "Fit to end a hard adventure, or for a fight for life. They could lose, or die."
    ),
    Band.TOO_DEADLY: gettext_lazy("Unless the party gets away, expect defeat or death."),
}

_WARNINGS = {
    WarningCode.TOO_DEADLY_FIGHT: (
        gettext_lazy("Too deadly to fight"),
        gettext_lazy("It is better left out. Weaken the foes, or make it something to avoid or to survive."),
    ),
    WarningCode.NEEDS_HINT: (
        gettext_lazy("The players have no warning"),
        gettext_lazy("It is only fair to hint at the danger, or to make it plain. Write the hint."),
    ),
    WarningCode.NEEDS_WAY_AROUND: (
        gettext_lazy("There is no way around it"),
        gettext_lazy("They need a way to avoid it. Write the way out."),
    ),
    WarningCode.NEEDS_END_CONDITION: (
        gettext_lazy("Nothing ends this fight"),
        gettext_lazy("Write what ends it and when: reinforcements, a retreat, an escape."),
    ),
    WarningCode.PROVOKED: (
        gettext_lazy("They brought it on themselves"),
        gettext_lazy("That is fair if they insisted. Can they still retreat?"),
    ),
    WarningCode.HINT_NOT_GIVEN: (
        gettext_lazy("Have they been warned?"),
        gettext_lazy("This is too deadly to fight. Give the hint before they walk into it."),
    ),
    WarningCode.DEATHS_POSSIBLE: (
        gettext_lazy("Characters may die"),
        gettext_lazy("That suits a finale or a fight for life. Make sure that the table is ready for it."),
    ),
    WarningCode.TOO_HARD_FOR_ADVENTURE: (
        gettext_lazy("Too hard for an easy adventure"),
        gettext_lazy("A hard fight is finale enough here. Weaken the foes, or mark the adventure as harder."),
    ),
    WarningCode.HARD_OUTSIDE_MILESTONE: (
        gettext_lazy("Hard, for an ordinary fight"),
        gettext_lazy("Such fights usually mark a milestone. Make it one, or weaken the foes."),
    ),
    WarningCode.MAY_NOT_COUNT: (
        gettext_lazy("It may not count"),
        gettext_lazy(
            "Decide whether it counts toward exhaustion, above all if it is over in a round or two."
        ),
    ),
    WarningCode.SAFETY_MARGIN: (
        gettext_lazy("You are pricing the players' edge"),
        gettext_lazy(
            "Their variety and tactics are their safety margin. Set the party's adjustment back to 0."
        ),
    ),
}


def wording(warning: rules.FairnessWarning, assessment: rules.Assessment, now: str) -> tuple[str, str]:
    """The warning's reason, and a way to mend it."""
    if warning.code is WarningCode.HARDER_THAN_PLANNED:
        return _("Harder than planned"), _harder_than_planned(assessment, now)
    title, advice = _WARNINGS[warning.code]
    if warning.code is WarningCode.DEATHS_POSSIBLE and warning.severity is Severity.DANGER:
        return str(title), _(
            "That is a high price for a fight that is not a finale. Weaken it, or raise its role."
        )
    return str(title), str(advice)


def percent_range(band: Band) -> str:
    edges = {"low": band.bottom * 100, "high": (band.top or 0) * 100}
    if band.easier is None:
        return _("below %(high)s%%") % edges
    if band.harder is None:
        return _("above %(low)s%%") % edges
    return (
        _("%(low)s%% to %(high)s%%") if band is Band.EASY else _("above %(low)s%%, up to %(high)s%%")
    ) % edges


def summary(balance: rules.Balance) -> str:
    return f"{words.BANDS[balance.band]}, {balance.percent}%" if balance.band else _("the party has no power")


def member_name(member: rules.Member) -> str:
    name = member.name or (words.TIERS[member.tier] if member.tier else _("Character"))
    return name if member.count == 1 else f"{isolate(name)} ×{member.count}"


def _harder_than_planned(assessment: rules.Assessment, now: str) -> str:
    party = assessment.encounter.party.members
    tired = listed(member_name(it) for it in party if it.present and it.exhaustion.level)
    away = listed(member_name(it) for it in party if not it.present and not isinstance(it, Collapsed))
    fallen = listed(member_name(it) for it in party if isinstance(it, Collapsed))
    sentences = [
        *(
            f"{label}: {summary(it)}."
            for label, it in ((_("Planned"), assessment.planned), (now, assessment.now))
        ),
        tired and _("Exhausted: %(names)s.") % {"names": tired},
        away and _("Missing: %(names)s.") % {"names": away},
        fallen and _("Collapsed: %(names)s.") % {"names": fallen},
        _("Let them rest first, or weaken the foes."),
    ]
    return " ".join(filter(None, sentences))
