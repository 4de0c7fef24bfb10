"""The generator as pages and the API ask it, and its answer in the reader's language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from campaign.catalogues.models import in_readers_language
from campaign.core.vocabulary import Terms
from campaign.creatures.models import Creature
from campaign.encounters.display import ShownAssessment
from campaign.encounters.plans import Party, Plan, Row
from campaign.game import words
from rules import Reason

_REASONS = {
    Reason.NO_PARTY: gettext_lazy("The party has no power, so no fight has a band. Add characters first."),
    Reason.TOO_MANY_PINNED: gettext_lazy("The pinned foes leave no room under the head count."),
    Reason.ADJUSTMENT_TOO_HIGH: gettext_lazy("The foes' adjustment alone is past this band."),
    Reason.PINNED_TOO_STRONG: gettext_lazy("The pinned foes alone are past this band."),
    Reason.NOTHING_TO_DRAW: gettext_lazy("No foe passes these filters."),
    Reason.NO_SUCH_SHAPE: gettext_lazy("These foes cannot take this shape within the head count."),
    Reason.TOO_WEAK: gettext_lazy("Even the strongest mix that is allowed falls short of this band."),
    Reason.TOO_STRONG: gettext_lazy("Even the weakest mix that is allowed is past this band."),
    Reason.FALLS_BETWEEN: gettext_lazy("Every mix that is allowed is either below this band or past it."),
}
_LOOSER = {
    "shape": gettext_lazy("any shape"),
    "ranged": gettext_lazy("ranged or not"),
    "tag": gettext_lazy("any tag"),
    "tiers": gettext_lazy("all tiers"),
    "bestiary": gettext_lazy("bare tiers"),
    "foes": gettext_lazy("nobody pinned"),
}


@dataclass(frozen=True)
class Mix:
    """`foes` are rows of a plan: the pinned ones, then those drawn."""

    foes: list[Row]
    suggestion: rules.Suggestion

    @property
    def shown(self) -> ShownAssessment:
        planned, now = self.suggestion.planned, self.suggestion.now
        encounter = rules.Encounter(now.party.side, now.foes.side)
        return ShownAssessment(rules.Assessment(encounter, planned, now, planned.band, ()))


@dataclass(frozen=True)
class Nearest:
    """`change` has the keywords of `suggest`."""

    label: str
    change: dict[str, Any]


@dataclass(frozen=True)
class Mixes:
    suggestions: list[Mix]
    reason_code: Reason | None
    nearest: list[Nearest]

    @property
    def reason(self) -> str | None:
        return str(_REASONS[self.reason_code]) if self.reason_code else None


def suggest(
    plan: Plan,
    party: Party,
    house_rules: rules.HouseRules,
    *,
    pinned: Sequence[Row] | None = None,
    bestiary: QuerySet[Creature] | None = None,
    tag: str | None = None,
    **asked: Any,
) -> Mixes:
    """Under the plan's conditions, keeping its pinned foes unless `pinned` names others."""
    pinned = plan.pinned if pinned is None else pinned
    encounter = replace(plan, foes=pinned).for_rules(party)
    if bestiary is not None:
        tags = Terms(words.TAGS)
        asked |= {"bestiary": _kinds(bestiary, tags), "tag": tags.learn(tag) if tag else None}
    answer = rules.generate(rules.Brief(encounter.party, foes=encounter.foes, **asked), house_rules)
    return Mixes(
        [Mix([*pinned, *(_row(*drawn) for drawn in it.drawn)], it) for it in answer.suggestions],
        answer.reason,
        [_nearest(changes) for changes in answer.nearest],
    )


def tags_of(bestiary: QuerySet[Creature]) -> Terms:
    lists = bestiary.order_by().values_list("tags", flat=True).distinct()
    return Terms(words.TAGS, sorted({tag for tags in lists for tag in tags}))


def _kinds(bestiary: QuerySet[Creature], tags: Terms) -> list[rules.Kind]:
    rows = list(bestiary.values_list("tier", "ranged", "name", "name_en", "tags", "pk"))
    spelt = {tag: tags.learn(tag) for tag in {tag for row in rows for tag in row[4]}}
    return [
        rules.Kind(
            rules.Tier(tier), ranged, in_readers_language(name, english), [spelt[it] for it in own], pk
        )
        for tier, ranged, name, english, own, pk in rows
    ]


def _row(kind: rules.Kind, count: int) -> Row:
    extras = {"creature": kind.id, "name": kind.name, "ranged": kind.ranged}
    return cast(Row, {"tier": kind.tier, "count": count} | {name: it for name, it in extras.items() if it})


def _nearest(changes: Mapping[str, Any]) -> Nearest:
    change = dict(changes)
    if change.pop("foes", None):
        change["pinned"] = []
    if "bestiary" in change:
        change["bestiary"] = False
    return Nearest(str(capfirst(", ".join(_loosened(*it) for it in changes.items()))), change)


def _loosened(name: str, value: Any) -> str:
    if name == "max_foes":
        return _("up to %(count)s foes") % {"count": value}
    if name == "band":
        return _("the band “%(band)s”") % {"band": words.BANDS[value]}
    return str(_LOOSER[name])
