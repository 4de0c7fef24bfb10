"""A change to a fight, as its history tells it."""

from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.text import isolate
from campaign.game import words


def describe_fight_change(name: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    return f"{isolate(name)}: {_what_changed(before, after)}"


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
    if "foes" in after:
        pairs = [(old, new) for old, new in zip_longest(before["foes"], after["foes"]) if old != new]
        return ", ".join(_foe(old, new) for old, new in pairs[:3])
    if "name" in after:
        return _("Edited: %(label)s") % {"label": _("Name")}
    return _("the countdown changed") if "last_round" in after else _("the list changed")


def _foe(old: dict[str, Any] | None, new: dict[str, Any] | None) -> str:
    foe = new or old or {}
    name = isolate(foe["name"] or words.TIERS.label(foe["tier"]))
    if old and new and old["revealed"] != new["revealed"]:
        return (_("%(name)s revealed") if new["revealed"] else _("%(name)s hidden")) % {"name": name}
    heads = new or dict.fromkeys(("count", "down", "fled"), 0)
    return _("%(name)s: %(count)s in all, %(down)s down, %(fled)s fled") % {**heads, "name": name}
