"""Renaming a campaign's skill or tag, which reaches into items, sheets, checks and the history."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.adventures.models import Treasure
from campaign.campaigns.models import Campaign, Edit, Member
from campaign.campaigns.services import change_campaign
from campaign.characters.models import Condition, Possession, Tie
from campaign.core.models import update
from campaign.core.text import fold, isolate, quote
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items.models import ItemEffect

BUILT_IN = {"skills": words.SKILLS, "tags": words.TAGS}


def own_terms(member: Member, kind: str) -> list[str]:
    return [name for name in getattr(member.campaign, kind) if not BUILT_IN[kind].find(name)]


def _renamed(rows: list[dict[str, Any]]) -> dict[str, str]:
    return {fold(row["was"]): row["name"] for row in rows if row["was"] not in ("", row["name"])}


def require_renamable(member: Member, kind: str, rows: list[dict[str, Any]], field: str) -> None:
    """Each row has a `name`, and the one that it `was`."""
    seen = set()
    for name in (row["name"] for row in rows):
        if BUILT_IN[kind].find(name) or fold(name) in seen:
            raise ValidationError({field: _("“%(value)s” is given twice.") % {"value": quote(name)}})
        seen.add(fold(name))
    lost = {old for old, new in _renamed(rows).items() if fold(new) != old}
    for effect in _site_effects(member) if lost else ():
        if names := [name for name in getattr(effect, kind) if fold(name) in lost]:
            message = _(
                "“%(value)s” cannot be renamed: %(item)s, from the site's catalogue, would stop applying "
                "to it. Replace that item with the campaign's own copy first."
            )
            raise ValidationError({field: message % {"value": quote(names[0]), "item": isolate(effect.item)}})


def _site_effects(member: Member) -> QuerySet[ItemEffect]:
    held = Possession.objects.filter(character__campaign=member.campaign).values("item")
    planned = Treasure.objects.filter(scene__adventure__campaign=member.campaign).values("item")
    stashed = member.campaign.stash.values("item")
    return ItemEffect.objects.filter(
        Q(item__in=held) | Q(item__in=stashed) | Q(item__in=planned), item__campaign=None
    )


@transaction.atomic
def set_terms(member: Member, kind: str, rows: list[dict[str, Any]]) -> None:
    """A renamed skill or tag is renamed wherever it is used. A removed one stays where it is used."""
    change_campaign(member, {kind: [row["name"] for row in rows]})
    if renamed := _renamed(rows):
        _Renaming(kind, renamed).apply(member.campaign)


@dataclass
class _Renaming:
    kind: str
    renamed: dict[str, str]

    def name(self, name: str) -> str:
        return self.renamed.get(fold(name), name)

    def filters(self, names: list[str]) -> list[str]:
        return list(dict.fromkeys(map(self.name, names)))

    def ranks(self, ranks: dict[str, int]) -> dict[str, int]:
        """Of two skills that become one, the higher rank stays."""
        spelt = Terms(words.SKILLS, self.renamed.values())
        return {spelt.learn(self.name(name)): ranks[name] for name in sorted(ranks, key=ranks.__getitem__)}

    def columns(self, values: dict[str, Any]) -> dict[str, Any]:
        """Those of a character, a condition or a fight."""
        changes: dict[str, Any] = {}
        if "effects" in values:
            changes["effects"] = [
                {key: self.filters(it) if key == self.kind else it for key, it in effect.items()}
                for effect in values["effects"]
            ]
        if "combatants" in values:
            changes["combatants"] = [it | self.columns(it) for it in values["combatants"]]
        if "conditions" in values:
            changes["conditions"] = [it | self.columns(it) for it in values["conditions"]]
        if self.kind == "skills" and "skills" in values:
            changes["skills"] = self.ranks(values["skills"])
        return changes

    def of_check(self, values: dict[str, Any]) -> dict[str, Any]:
        if self.kind == "skills":
            return {"skill": self.name(values["skill"])} if "skill" in values else {}
        return {"tags": self.filters(values["tags"])} if "tags" in values else {}

    def apply(self, campaign: Campaign) -> None:
        for effect in ItemEffect.objects.filter(item__campaign=campaign):
            update(effect, {self.kind: self.filters(getattr(effect, self.kind))})
        conditions = Condition.objects.filter(character__campaign=campaign)
        for creature in campaign.creatures.exclude(skills={}) if self.kind == "skills" else ():
            update(creature, {"skills": self.ranks(creature.skills)})
        fights = campaign.fights.exclude(combatants=[])
        for row in (*campaign.characters.all(), *conditions, *campaign.saved_conditions.all(), *fights):
            update(row, self.columns(vars(row)))
        for check in (*campaign.prepared_checks.all(), *campaign.roll_calls.filter(open=True)):
            update(check, self.of_check(vars(check)))
        for tie in campaign.ties.all():
            update(tie, self.of_check(vars(tie)))
        for edit in Edit.objects.filter(model=Tie._meta.label_lower, change__campaign=campaign):
            update(
                edit,
                {
                    "before": edit.before | self.of_check(edit.before),
                    "after": edit.after | self.of_check(edit.after),
                },
            )
        # Or an undo would bring the old name back.
        named = Q(before__has_any_keys=["effects", "skills", "combatants"]) | Q(after__has_key="effects")
        for edit in Edit.objects.filter(named, change__campaign=campaign):
            sides = {"before": edit.before, "after": edit.after}
            update(edit, {side: values | self.columns(values) for side, values in sides.items()})
