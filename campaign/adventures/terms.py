"""Renaming a campaign's skill or tag, which reaches into items, sheets and prepared checks."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaign.campaigns.models import Member
from campaign.campaigns.services import change_campaign
from campaign.characters.models import Condition
from campaign.core import words
from campaign.core.models import update
from campaign.core.text import fold, quote
from campaign.items.models import ItemEffect

BUILT_IN = {"skills": words.SKILLS, "tags": words.TAGS}


def own_terms(member: Member, kind: str) -> list[str]:
    return [name for name in getattr(member.campaign, kind) if not BUILT_IN[kind].find(name)]


def require_distinct(kind: str, names: list[str], field: str) -> None:
    seen = set()
    for name in names:
        if BUILT_IN[kind].find(name) or fold(name) in seen:
            raise ValidationError({field: _("“%(value)s” is given twice.") % {"value": quote(name)}})
        seen.add(fold(name))


@transaction.atomic
def set_terms(member: Member, kind: str, rows: list[dict[str, Any]]) -> None:
    """A renamed skill or tag is renamed wherever it is used. A removed one stays where it is used."""
    change_campaign(member, {kind: [row["name"] for row in rows]})
    renamed = {fold(row["was"]): row["name"] for row in rows if row["was"] not in ("", row["name"])}
    if renamed:
        _rename(member, kind, lambda name: renamed.get(fold(name), name))


def _rename(member: Member, kind: str, new: Callable[[str], str]) -> None:
    for effect in ItemEffect.objects.filter(item__campaign=member.campaign):
        update(effect, {kind: [new(name) for name in getattr(effect, kind)]})
    for condition in Condition.objects.filter(character__campaign=member.campaign):
        effects = [
            {**effect, kind: [new(name) for name in effect.get(kind, ())]} for effect in condition.effects
        ]
        update(condition, {"effects": effects})
    for check in member.campaign.prepared_checks.all():
        update(check, {"skill": new(check.skill)} if kind == "skills" else {"tags": [*map(new, check.tags)]})
    if kind == "skills":
        for character in member.campaign.characters.all():
            update(character, {"skills": {new(name): rank for name, rank in character.skills.items()}})
