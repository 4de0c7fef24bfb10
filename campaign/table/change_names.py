"""A change to a fight, as its history tells it."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.text import isolate, number
from campaign.game import words
from campaign.table.roster import numbered


def describe_fight_change(fight: Any, before: dict[str, Any], after: dict[str, Any]) -> str:
    what = _what_changed(before, after)
    if not what and "combatants" in after:
        foes = after.get("foes", fight.foes)
        what = "; ".join(islice(_of_heads(foes, before["combatants"], after["combatants"]), 3))
    return f"{isolate(fight.name)}: {what or _what_else(before, after)}"


def _of_heads(foes: list[Any], before: list[Any], after: list[Any]) -> Iterator[str]:
    was = {it["id"]: it for it in before}
    for new in after:
        old = was.get(new["id"], new)
        if old != new and new.get("row") in range(len(foes)):
            foe = foes[new["row"]]
            name = new.get("name") or foe["name"] or words.TIERS.label(foe["tier"])
            name = isolate(numbered(name, new.get("number", 0) if foe["count"] > 1 else 0))
            yield from _of_head(name, old, new)


def _of_head(name: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    def says(what: str) -> str:
        return _("%(name)s: %(what)s") % {"name": name, "what": what}

    if bool(old.get("seen")) != bool(new.get("seen")):
        yield (_("%(name)s revealed") if new.get("seen") else _("%(name)s hidden")) % {"name": name}
    if any(old.get(key) != new.get(key) for key in ("count", "down", "fled")):
        if "count" in old or "count" in new:
            yield _heads(name, {"count": 1, "down": 0, "fled": 0} | new)
        else:
            yield says(_("down") if new.get("down") else _("fled") if new.get("fled") else _("back up"))
    for counter in (it for it in new.get("counters", ()) if it not in old.get("counters", ())):
        yield says(f"{isolate(counter['name'])} {number(counter['value'])}")
    had, has = ({it["name"] for it in side.get("conditions", ())} for side in (old, new))
    for condition in sorted(had ^ has):
        label = isolate(words.CONDITIONS.label(condition))
        yield says(label if condition in has else _("%(name)s cleared") % {"name": label})


def _what_changed(before: dict[str, Any], after: dict[str, Any]) -> str:
    if not before:
        return _("started")
    if not after:
        return _("taken back")
    if "outcome" in after:
        return _("ended") if after["outcome"] else _("resumed")
    if "round" in after:
        return _("round %(round)s") % after
    if "outside" in after:
        return _("Edited: %(label)s") % {"label": _("Outside conditions")}
    if "hint_given" in after:
        return _("the hint was given") if after["hint_given"] else _("the hint was not given")
    return ""


def _what_else(before: dict[str, Any], after: dict[str, Any]) -> str:
    if "foes" in after:
        pairs = [(old, new) for old, new in zip_longest(before["foes"], after["foes"]) if old != new]
        return ", ".join(_foe(old, new) for old, new in pairs[:3])
    if "name" in after:
        return _("Edited: %(label)s") % {"label": _("Name")}
    if "turn" in after:
        return _("the turn passed")
    if "combatants" in after and not after.keys() & {"order", "last_round"}:
        return _("the rows changed")
    return _("the countdown changed") if "last_round" in after else _("the list changed")


def _foe(old: dict[str, Any] | None, new: dict[str, Any] | None) -> str:
    foe = new or old or {}
    name = isolate(foe["name"] or words.TIERS.label(foe["tier"]))
    if old and new and old["revealed"] != new["revealed"]:
        return (_("%(name)s revealed") if new["revealed"] else _("%(name)s hidden")) % {"name": name}
    return _heads(name, new or dict.fromkeys(("count", "down", "fled"), 0))


def _heads(name: str, heads: dict[str, Any]) -> str:
    return _("%(name)s: %(count)s in all, %(down)s down, %(fled)s fled") % {**heads, "name": name}
