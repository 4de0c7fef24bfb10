"""Where `[[a name]]` leads, for one member. What they cannot see takes no part in that."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled_values
from campaign.core.markdown.source import link_key
from campaign.core.ordering import as_read, counting_key
from campaign.texts import index, kinds
from campaign.texts.kinds import Place, Target
from campaign.texts.models import KeptLink, Wording

# A name's key, and the fingerprint of the text that it stands in.
Mention = tuple[str, str]
MOST_SUGGESTED = 8
MOST_LISTED = 100


def _linked() -> list[str]:
    return [name for name, kind in kinds.by_name().items() if kind.texts.linked]


def read_by(member: Member, stored: list[list] | None) -> list[Mention]:
    return [(key, mark) for key, mark, shared in stored or () if shared or member.is_gm]


def resolve(member: Member, mentions: Collection[Mention]) -> dict[Mention, Target]:
    """To what it led to before a rename; or to what has that name; or as other links of that name do.

    A player is led by a former name only if they can read a link that uses it, so none can be guessed.
    """
    keys = {key for key, _mark in mentions}
    named = Wording.objects.filter(kinds.in_reach(member), Q(name__in=keys) | Q(other_name__in=keys))
    bearers = list(
        named.filter(section__in=_linked())
        .order_by("campaign", "id")
        .values_list("section", "row_id", "name", "other_name")
    )
    source = Wording.objects.filter(section=OuterRef("section"), row_id=OuterRef("row_id"))
    kept = KeptLink.objects.filter(campaign=member.campaign_id, name__in=keys)
    former = list(kept.annotate(mentions=Subquery(source.values("mentions"))))
    places = [it[:2] for it in bearers] + [(it.target_section, it.target_id) for it in former]
    seen = kinds.seen(member, places + [(it.section, it.row_id) for it in former if not member.is_gm])

    by_name: dict[str, Target] = {}
    for target, names in sorted(
        ((seen[it[:2]], it[2:]) for it in bearers if it[:2] in seen), key=lambda it: it[0].of.search.rank
    ):
        for name in names:
            by_name.setdefault(name, target)
    in_text: dict[Mention, Target] = {}
    for link in former:
        own = [it for it in read_by(member, link.mentions) if it[0] == link.name]
        led_to = seen.get((link.target_section, link.target_id))
        if led_to and (member.is_gm or (own and (link.section, link.row_id) in seen)):
            by_name.setdefault(link.name, led_to)
            in_text = dict.fromkeys(own if link.firm else (), led_to) | in_text
    return {it: in_text.get(it) or by_name[it[0]] for it in mentions if it[0] in by_name}


@compiled_values
def _kept_names(campaign_id: int, section: str, row_id: int) -> QuerySet[Any, Any]:
    kept = KeptLink.objects.filter(campaign=campaign_id, target_section=section, target_id=row_id)
    return kept.values_list("name")


@compiled_values
def _linking(member: Member, keys: frozenset[str]) -> QuerySet[Any, Any]:
    rows = Wording.objects.filter(kinds.in_reach(member), links__overlap=list(keys))
    return rows.values_list("section", "row_id", "mentions")


def to(target: Target) -> list[Target]:
    """What links here, by kind and name."""
    member = target.member
    if not target.of.texts.linked:
        return []
    kept = (name for (name,) in _kept_names(member.campaign_id, *target.place))
    keys = frozenset([*map(link_key, index.names_of(target.of, target.row)), *kept])
    sources: dict[Place, list[Mention]] = {
        (name, pk): [it for it in read_by(member, mentions) if it[0] in keys]
        for name, pk, mentions in _linking(member, keys)
        if (name, pk) != target.place
    }
    led = resolve(member, {it for each in sources.values() for it in each}) if sources else {}
    here = {it for it, end in led.items() if end.place == target.place}
    found = kinds.seen(member, (place for place, each in sources.items() if here.intersection(each)))
    return _in_order(found.values())[:MOST_LISTED]


def _in_order(targets: Iterable[Target]) -> list[Target]:
    return sorted(targets, key=lambda it: (it.of.search.rank, counting_key(it.name)))


def suggest(member: Member, typed: str) -> list[Target]:
    """Names that start with what was typed come first."""
    key = link_key(typed[:200].replace("\0", ""))
    named = Wording.objects.filter(kinds.in_reach(member))
    for word in key.split():
        named = named.filter(Q(name__contains=word) | Q(other_name__contains=word))
    later = ~(Q(name__startswith=key) | Q(other_name__startswith=key))
    ranked = []
    for name in _linked():
        kind = kinds.by_name()[name]
        visible = named.filter(section=name, row_id__in=kind.texts.rows(member).values("pk"))
        rows = visible.annotate(later=later, site=Q(campaign=None)).order_by("later", "site", as_read(), "id")
        for *order, row_id in rows.values_list("later", "site", "row_id")[:MOST_SUGGESTED]:
            ranked.append((order, (name, row_id)))
    best = [place for _order, place in sorted(ranked, key=lambda it: it[0])[:MOST_SUGGESTED]]
    seen = kinds.seen(member, best)
    return [seen[it] for it in best if it in seen]
