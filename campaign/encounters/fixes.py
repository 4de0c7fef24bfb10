"""One-click fixes in the reader's language, each as a change to the plan."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

import rules
from campaign.core.text import isolate
from campaign.encounters.display import ShownAssessment
from campaign.encounters.plans import Plan
from campaign.game import words
from rules import Purpose, Role

_MOST_NAMED = 3
_STORY = {
    Purpose.AVOID: gettext_lazy("Make it a fight to avoid"),
    Purpose.SURVIVE: gettext_lazy("Make it a fight to survive"),
    Role.MILESTONE: gettext_lazy("Make it a milestone"),
    Role.FINALE: gettext_lazy("Make it the finale"),
    Role.FIGHT_FOR_LIFE: gettext_lazy("Make it a fight for life"),
    "hint": gettext_lazy("Write the hint"),
    "way_out": gettext_lazy("Write the way out"),
}


@dataclass(frozen=True)
class ShownFix:
    """`change` has names of the `Plan`. It is empty where the GM must `write` something."""

    label: str
    change: dict[str, Any]
    result: ShownAssessment
    clears: bool = False
    write: str | None = None

    @property
    def recommended(self) -> bool:
        return bool(self.write) or (self.clears and not {"purpose", "role"} & self.change.keys())


@dataclass(frozen=True)
class Fixes:
    by_warning: dict[str, list[ShownFix]]
    easier: ShownFix | None
    harder: ShownFix | None


def fixes_of(
    plan: Plan, result: rules.Assessment, house_rules: rules.HouseRules, *, steps: bool = True
) -> Fixes:
    """`result` is the assessment of `plan`. Without `steps`, no easier or harder fight is sought."""
    rows, foes = plan.foes, result.encounter.foes.members

    def shown(fix: rules.Fix, code: rules.WarningCode | None = None) -> ShownFix:
        others = {"purpose": fix.purpose, "role": fix.role, "party_adjustment": fix.party_adjustment}
        change: dict[str, Any] = {name: value for name, value in others.items() if value is not None}
        if fix.foes:
            change["foes"] = _changed_rows(rows, fix.foes)
        # A warning goes by the party as it is now, and a step by the plan.
        balance = fix.result.now if code and fix.result.now.band else fix.result.planned
        label = _label(fix, foes, balance)
        if fix.foes and balance.ratio != fix.result.now.ratio:
            label = _("%(result)s as planned") % {"result": label}
        return ShownFix(
            label, change, ShownAssessment(fix.result), bool(code and fix.clears(code)), fix.write
        )

    found = (
        step(result, house_rules) if steps else None
        for step in (rules.one_band_easier, rules.one_band_harder)
    )
    return Fixes(
        {
            warning.code: [
                shown(it, warning.code) for it in rules.fixes_for(result, warning.code, house_rules)
            ]
            for warning in result.warnings
        },
        *(shown(fix) if fix else None for fix in found),
    )


def _changed_rows(rows: Sequence[Mapping[str, Any]], changes: Sequence[rules.FoeChange]) -> list[Any]:
    after = dict(enumerate(rows))
    for change in changes:
        before = after.get(change.place, {}) if change.like is None else rows[change.like]
        after[change.place] = {**before, "tier": change.tier, "count": change.count}
    return [row for row in after.values() if row.get("count", 1)]


def _label(fix: rules.Fix, foes: Sequence[rules.Member], balance: rules.Balance) -> str:
    if key := fix.purpose or fix.role or fix.write:
        return str(_STORY[key])
    named = [_foe_change(change, foes) for change in _without_splits(fix.foes, foes)]
    if not fix.foes:
        what = _("Set the party's adjustment to 0")
    elif len(named) > _MOST_NAMED:
        what = _("Change %(count)s rows of foes") % {"count": len(fix.foes)}
    else:
        what = "; ".join(named)
    return f"{capfirst(what)}: {words.BANDS[balance.band]}, {balance.percent}%" if balance.band else what


def _without_splits(
    changes: Sequence[rules.FoeChange], foes: Sequence[rules.Member]
) -> Iterator[rules.FoeChange]:
    """Heads that are split off a row are named once, and not also as fewer in that row."""
    for change in changes:
        split = sum(it.count for it in changes if it.like == change.place)
        if not split or change.count + split < foes[change.place].count:
            yield replace(change, count=change.count + split)


def _foe_change(change: rules.FoeChange, foes: Sequence[rules.Member]) -> str:
    place = change.place if change.like is None else change.like
    before = foes[place] if place < len(foes) else None
    tier = before.tier if before and before.tier else change.tier
    name = before.name if before and before.name else _("%(tier)s foe") % {"tier": words.TIERS[tier].lower()}
    more = change.count - (before.count if before else 0)
    facts = {"name": isolate(name), "count": abs(more), "tier": words.TIERS[change.tier].lower()}
    if change.like is not None:
        made = ngettext("one %(name)s made %(tier)s", "%(name)s, %(count)s made %(tier)s", change.count)
        return made % (facts | {"count": change.count})
    if not change.count:
        return _("without %(name)s") % facts
    if change.tier is not tier:
        return (_("a single %(name)s, made %(tier)s") if more else _("%(name)s made %(tier)s")) % facts
    if more < 0:
        return ngettext("one %(name)s fewer", "%(name)s, %(count)s fewer", -more) % facts
    return ngettext("one more %(name)s", "%(name)s, %(count)s more", more) % facts
