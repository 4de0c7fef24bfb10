"""The book's checks as one campaign rolls them, and the skills that the site suggests for them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

import rules
from campaign.campaigns import history
from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.services import add_skills, require_gm
from campaign.campaigns.statements import compiled
from campaign.characters import check_names
from campaign.characters.models import Tie
from campaign.core.vocabulary import Vocabulary

SUGGESTED: Vocabulary[str] = Vocabulary(
    {
        "locks": _("Locks"),
        "traps": _("Traps"),
        "swimming": _("Swimming"),
        "persuasion": _("Persuasion"),
        "performing": _("Performing"),
        "bluffing": _("Bluffing"),
        "ciphers": _("Ciphers and runes"),
        "languages": _("Languages"),
    }
)
_USES = {
    "locks": ["pick_lock"],
    "traps": ["find_trap"],
    "swimming": ["swim"],
    "persuasion": ["persuade"],
    "performing": ["perform"],
    "bluffing": ["bluff"],
    "ciphers": ["break_cipher", "read_runes"],
    "languages": ["understand_language"],
}


@compiled()
def _ties(campaign_id: int) -> QuerySet[Tie]:
    return Tie.objects.filter(campaign=campaign_id)


def ready_made(campaign: Campaign) -> dict[str, rules.Check]:
    """A tie to a skill or a tag counts only while that one is in the campaign's list."""
    checks, skills, tags = dict(rules.READY_MADE), campaign.skill_terms(), campaign.tag_terms()
    for row in _ties(campaign.pk):
        book = checks[row.key]
        skill = (skills.find(row.skill) or book.skill) if row.skill else None
        checks[row.key] = replace(book.tied_to(skill), tags=[*filter(None, map(tags.find, row.tags))])
    return checks


def _columns(check: rules.Check) -> dict[str, Any]:
    return {"skill": check.skill or "", "tags": sorted(check.tags)}


def tie(member: Member, key: str, changes: Mapping[str, Any]) -> None:
    """`changes` may have `skill`, empty for none, and `tags`, each as the campaign spells it."""
    require_gm(member)
    wanted = _columns(ready_made(member.campaign)[key]) | dict(changes)
    wanted = {"skill": wanted["skill"] or "", "tags": sorted(set(wanted["tags"]))}
    if wanted == _columns(rules.READY_MADE[key]):
        untie(member, key)
    elif row := member.campaign.ties.filter(key=key).first():
        history.change(member, row, wanted)
    else:
        history.make(member, Tie(campaign=member.campaign, key=key, **wanted))


def untie(member: Member, key: str) -> None:
    require_gm(member)
    for row in member.campaign.ties.filter(key=key):
        history.delete(member, row)


@dataclass(frozen=True)
class Suggestion:
    """`checks` are those of its uses that have no skill yet."""

    key: str
    name: str
    checks: list[str]

    @property
    def check_names(self) -> list[str]:
        return [check_names.READY_MADE[key] for key in self.checks]


def suggestions(campaign: Campaign) -> dict[str, Suggestion]:
    """One that the campaign already has, in either language, keeps that name."""
    checks, own = ready_made(campaign), {SUGGESTED.find(name): name for name in campaign.skills}
    return {
        key: Suggestion(key, own.get(key, SUGGESTED[key]), [it for it in uses if not checks[it].skill])
        for key, uses in _USES.items()
    }


@history.atomic()
def add_suggested(member: Member, key: str) -> Suggestion:
    suggestion = suggestions(member.campaign)[key]
    add_skills(member, [suggestion.name])
    for check in suggestion.checks:
        tie(member, check, {"skill": suggestion.name})
    return suggestion
