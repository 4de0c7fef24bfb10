"""A re-import reveals a secret only where its file says so."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogue_files.columns import HIDDEN
from campaign.catalogue_files.effect_filters import GROUPS
from campaign.catalogue_files.problems import some
from campaign.catalogues.free_fields import FOR_PLAYERS
from campaign.core.text import fold

Values = dict[str, Any]


def filters_of(effect: Values) -> list[set[str]]:
    return [set(map(fold, effect[group])) for group in GROUPS]


# From the surest sign that two are one effect to the weakest.
_LIKENESSES = (
    lambda it: (it["value"], filters_of(it), it[HIDDEN]),
    lambda it: (it["value"], filters_of(it)),
    lambda it: (it["value"] < 0, filters_of(it)),
    filters_of,
    lambda it: it["value"],
)


class Secrets:
    """Fills in what a file leaves unsaid, and gathers the names of the entries that it concerns."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = defaultdict(dict)

    def settled(self, values: Values, stored: Values) -> Values:
        values, name = dict(values), values["name"]
        if "effects" in values:
            values["effects"] = self._effects(name, values["effects"], stored.get("effects", []))
        if "checks" in values:
            values["checks"] = [self._check(name, it, stored.get("checks", [])) for it in values["checks"]]
        secret = {fold(it["name"]) for it in stored.get("free_fields", ()) if not it.get(FOR_PLAYERS)}
        shown = {fold(it["name"]) for it in stored.get("free_fields", ()) if it.get(FOR_PLAYERS)}
        if any(
            FOR_PLAYERS in it and fold(it["name"]) in secret - shown for it in values.get("free_fields", ())
        ):
            self._names["field"][name] = None
        return values

    def _effects(self, name: str, given: list[Values], stored: list[Values]) -> list[Values]:
        free, were_hidden = list(stored), dict[int, bool]()
        for likeness in _LIKENESSES if any(it[HIDDEN] for it in stored) else ():
            for place, effect in enumerate(given):
                alike = (it for it in free if likeness(it) == likeness(effect))
                if place not in were_hidden and (old := next(alike, None)):
                    free.remove(old)
                    were_hidden[place] = old[HIDDEN]
        # Where a curse has gone, any effect that is new may be that curse, rewritten.
        curse_gone = any(it[HIDDEN] for it in free)
        effects = []
        for place, effect in enumerate(given):
            was_hidden = were_hidden.get(place, curse_gone)
            if was_hidden and not effect[HIDDEN]:
                self._names["kept" if effect[HIDDEN] is None else "curse"][name] = None
            effects.append(effect | {HIDDEN: was_hidden if effect[HIDDEN] is None else effect[HIDDEN]})
        return effects

    def _check(self, name: str, check: Values, stored: list[Values]) -> Values:
        if not (condition := check["condition"]):
            return check
        before = [it["condition"] for it in stored if it["condition"]]
        hidden = [it[HIDDEN] for it in before if fold(it["name"]) == fold(condition["name"])]
        if hidden and all(hidden) and condition[HIDDEN] is False:
            self._names["condition"][name] = None
        said = any(hidden) if condition[HIDDEN] is None else condition[HIDDEN]
        return check | {"condition": condition | {HIDDEN: said}}

    def warnings(self) -> list[str]:
        return self._said(
            curse=_("This reveals a curse to whoever holds the item: %(names)s."),
            field=_("This shows players a field that only GMs saw: %(names)s."),
            condition=_("A hidden condition will be given openly, by the checks of: %(names)s."),
        )

    def notes(self) -> list[str]:
        return self._said(kept=_("Curses stay hidden unless the column “Curse” says no: %(names)s."))

    def _said(self, **messages: str) -> list[str]:
        return [
            it % {"names": some(list(self._names[key]))} for key, it in messages.items() if self._names[key]
        ]
