"""Changes to a sheet, in words. Arrows would reverse their meaning in Hebrew."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.characters.models import Character, StoredCondition
from campaign.core.text import isolate, listed, number, quote
from campaign.game import words

Values = Mapping[str, Any]

# What to say when the column becomes false, and when it becomes true.
_SWITCHES = {
    "present": (gettext_lazy("Away"), gettext_lazy("Back at the table")),
    "collapsed": (gettext_lazy("Standing again"), gettext_lazy("Collapsed")),
    "ally": (gettext_lazy("No longer an ally"), gettext_lazy("Ally")),
    "retired": (gettext_lazy("Back in the party"), gettext_lazy("Retired")),
    "ranged": (gettext_lazy("No ranged attack"), gettext_lazy("Ranged attack")),
}
_ITEM_SWITCHES = {
    "equipped": (gettext_lazy("%(name)s taken off"), gettext_lazy("%(name)s put on")),
    "identified": (gettext_lazy("%(name)s no longer identified"), gettext_lazy("%(name)s identified")),
    "revealed": (
        gettext_lazy("The curse of %(name)s hidden"),
        gettext_lazy("The curse of %(name)s revealed"),
    ),
}


def duration(rounds: int | None, until_encounter_ends: bool) -> str:
    if rounds:
        return ngettext("%(count)s round left", "%(count)s rounds left", rounds) % {"count": rounds}
    return _("Until the encounter ends") if until_encounter_ends else _("Until cleared")


def _shown(value: object) -> str:
    return number(value) if isinstance(value, int) else _("“%(text)s”") % {"text": quote(value)}


def _moved(label: object, old: object, new: object) -> str:
    facts = {"label": label, "old": _shown(old), "new": _shown(new)}
    return _("%(label)s from %(old)s to %(new)s") % facts


def _edited(label: object) -> str:
    return _("Edited: %(label)s") % {"label": label}


def _of_rows(label: str, before: list[Values], after: list[Values]) -> list[str]:
    """Counters or free fields."""
    old, new = ({row["name"]: row["value"] for row in rows} for rows in (before, after))
    if old.keys() != new.keys():
        return [_edited(label)]
    moves = [_moved(isolate(name), old[name], new[name]) for name in new if old[name] != new[name]]
    return moves or [_edited(label)]


def _of_proposals(before: list[Values], after: list[Values]) -> Iterator[str]:
    for row in (it for it in after if it not in before):
        yield _("%(name)s proposed, at rank %(rank)s") % {
            **row,
            "name": isolate(words.SKILLS.label(row["name"])),
        }
    for name in sorted({it["name"] for it in before} - {it["name"] for it in after}):
        yield _("The proposal of %(name)s closed") % {"name": isolate(words.SKILLS.label(name))}


def of_character(before: Values, after: Values) -> Iterator[str]:
    for column, new in after.items():
        old = before[column]
        if column in _SWITCHES:
            yield str(_SWITCHES[column][new])
        elif column == "name":
            yield _moved(_("Name"), old, new)
        elif column == "exhaustion":
            yield words.EXHAUSTION.label(new)
        elif column == "player_id":
            yield _("Handed to a player") if new else _("No player")
        elif column == "picture_id":
            yield _edited(_("Picture"))
        elif column == "skills":
            ranks = ((name, old.get(name, 0), new.get(name, 0)) for name in old | new)
            yield from (_moved(isolate(words.SKILLS.label(it)), a, b) for it, a, b in ranks if a != b)
        elif column == "proposed_skills":
            yield from _of_proposals(old, new)
        elif column in ("counters", "free_fields"):
            yield from _of_rows(_("Counters") if column == "counters" else _("Free fields"), old, new)
        else:
            label = Character._meta.get_field(column).verbose_name  # type: ignore[union-attr]
            yield _moved(label, old, new) if type(old) is type(new) is int else _edited(label)


def of_possession(name: str, before: Values, after: Values) -> Iterator[str]:
    named = {"name": isolate(name)}
    if not before:
        yield _("%(name)s given") % named
    elif not after:
        yield _("%(name)s taken away") % named
    else:
        for column, new in ((column, it) for column, it in after.items() if it != before[column]):
            if column in _ITEM_SWITCHES:
                yield _ITEM_SWITCHES[column][new] % named
            elif column == "spent":
                yield _("The charges of %(name)s changed") % named
            elif column == "item_id":
                yield _("An item replaced by %(name)s") % named
            else:
                yield _moved(_("Name") if column == "name" else named["name"], before[column], new)


def of_condition(row: StoredCondition, before: Values, after: Values) -> Iterator[str]:
    name = isolate(words.CONDITIONS.label(after.get("name") or before.get("name") or row.name))
    if not before:
        added = _("%(name)s added in secret") if after["hidden"] else _("%(name)s added")
        yield added % {"name": name}
    elif not after:
        yield _("%(name)s cleared") % {"name": name}
    elif after.keys() == {"hidden"}:
        yield (_("%(name)s hidden") if after["hidden"] else _("%(name)s revealed")) % {"name": name}
    elif after.keys() <= {"rounds", "until_encounter_ends"}:
        yield f"{name} ({duration(after.get('rounds'), after.get('until_encounter_ends', False))})"
    else:
        yield _edited(name)


def of_tie(after: Values) -> Iterator[str]:
    if not after:
        yield _("As in the book")
    if "skill" in after:
        yield isolate(words.SKILLS.label(after["skill"])) if after["skill"] else _("No skill")
    if after.get("tags"):
        yield f"{_('Against')} {listed(map(words.TAGS.label, after['tags']))}"
    elif after.keys() == {"tags"}:
        yield _edited(_("Tags"))
