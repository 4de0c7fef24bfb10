"""Giving creatures their checks in bulk: from the site's catalogue, or from a file."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import translation

from campaign.adventures import access
from campaign.adventures.models import PreparedCheck
from campaign.adventures.offered_checks import Offered, as_columns, as_offered, facts_of
from campaign.campaigns import content, history
from campaign.campaigns.models import Member
from campaign.campaigns.services import bring_terms, require_gm
from campaign.characters.services import bring_condition
from campaign.creatures.models import Creature
from campaign.encounters.models import Foe
from campaign.texts import index


def checks_by_creature(member: Member, creatures: QuerySet[Any]) -> dict[int, list[Offered]]:
    found: dict[Any, list[Offered]] = defaultdict(list)
    rows = access.checks(member).filter(creature__in=creatures.values("pk"))
    for check in rows.select_related(None).select_related("condition"):
        found[check.creature_id].append(as_offered(check))
    return found


@history.atomic()
def set_checks(member: Member, wanted: Mapping[int, list[Offered]]) -> None:
    """By creature. A condition is one of the campaign's that is just like it, or else a new one."""
    require_gm(member)
    ours = PreparedCheck.objects.filter(campaign=member.campaign)
    ours.filter(creature__in=list(wanted)).delete()
    if not (pairs := [(pk, check) for pk, checks in wanted.items() for check in checks]):
        return
    content.require_room(ours, len(pairs))
    require_room_for_conditions(member, filter(None, (check["condition"] for _pk, check in pairs)))
    conditions = {_key(facts_of(it)): it for it in member.campaign.saved_conditions.reverse()}
    rows = []
    for pk, check in pairs:
        if (facts := check["condition"]) and _key(facts) not in conditions:
            conditions[_key(facts)] = bring_condition(member, **facts)
        place = {"campaign": member.campaign, "creature_id": pk, "condition": conditions.get(_key(facts))}
        rows.append(PreparedCheck(**place, **as_columns(check)))
    index.add(PreparedCheck.objects.bulk_create(rows, 500))
    bring_terms(member, skills=[it.skill for it in rows], tags=[tag for it in rows for tag in it.tags])


def require_room_for_conditions(member: Member, conditions: Iterable[dict[str, Any]]) -> None:
    saved = member.campaign.saved_conditions.all()
    if new := set(map(_key, conditions)) - {_key(facts_of(it)) for it in saved}:
        content.require_room(saved, len(new))


def _key(facts: dict[str, Any] | None) -> str:
    return json.dumps(facts, sort_keys=True)


def take_offered(member: Member, creatures: Iterable[Creature]) -> None:
    """In the GM's language. A creature that already has checks in the campaign keeps those alone."""
    taken = set(access.checks(member).values_list("creature", flat=True))
    fresh = (it for it in creatures if it.pk not in taken)
    set_checks(member, {it.pk: it.shown_checks for it in fresh})


def after_switching(member: Member, on: Collection[int], off: Collection[int]) -> None:
    offering = Creature.objects.exclude(offered_checks=[]).only("offered_checks", "translations")
    _put_back(member, offering.filter(catalogue__in=off))
    # With no room for them all, each creature's page offers its own.
    with suppress(ValidationError):
        take_offered(member, offering.filter(catalogue__in=on, retired=False).order_by("pk"))


def _put_back(member: Member, creatures: QuerySet[Creature]) -> None:
    """Copies that nobody has changed or planned with would keep their creatures in the campaign's file."""
    planned = Foe.objects.filter(encounter__campaign=member.campaign, creature__isnull=False)
    unused = creatures.exclude(pk__in=planned.values("creature"))
    held = checks_by_creature(member, unused)
    with translation.override("en"):
        untouched = [it for it in unused if held.get(it.pk) in (it.offered_checks, it.shown_checks)]
    set_checks(member, {it.pk: [] for it in untouched})
