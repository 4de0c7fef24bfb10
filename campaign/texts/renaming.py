"""Keeps links leading where they did, when a name changes."""

from collections.abc import Collection
from itertools import groupby
from operator import attrgetter

from campaign.campaigns.models import GM, PLAYER, Member
from campaign.texts import kinds, links
from campaign.texts.kinds import Kind, Place
from campaign.texts.models import KeptLink, Wording


def _a_gm(campaign_id: int) -> Member:
    return Member(campaign_id=campaign_id, role=GM)


def _guesses(campaign_id: int, renamed: Place, sources: list[Wording]) -> set[Place]:
    """A player's link to a name that they do not know means nothing yet, and must not follow a secret."""
    guesses: set[Place] = set()
    for player in Member.objects.filter(campaign=campaign_id, role=PLAYER):
        if kinds.seen(player, [renamed]):
            continue
        for name in {it.section for it in sources}:
            own = kinds.by_name()[name].editable(player).filter(pk__in=[it.row_id for it in sources])
            guesses.update((name, pk) for pk in own.values_list("pk", flat=True))
    return guesses


def keep_links(kind: Kind, old: Wording, dropped: Collection[str]) -> None:
    """While the index still has the names that are dropped."""
    renamed = kind.name, old.row_id
    linking = Wording.objects.filter(links__overlap=list(dropped)).exclude(campaign=None)
    if old.campaign_id:
        linking = linking.filter(campaign=old.campaign_id)
    linking = linking.only("campaign", "section", "row_id", "mentions").order_by("campaign", "id")
    for campaign_id, each in groupby(linking, attrgetter("campaign_id")):
        gm, sources = _a_gm(campaign_id), list(each)
        guesses = _guesses(campaign_id, renamed, sources)
        mentions = [
            ((source.section, source.row_id), mention)
            for source in sources
            for mention in links.read_by(gm, source.mentions)
            if mention[0] in dropped and (source.section, source.row_id) not in guesses
        ]
        led = links.resolve(gm, {mention for _source, mention in mentions})
        kept = {(source, it[0]): led[it].place == renamed for source, it in mentions if it in led}
        same = KeptLink.objects.filter(campaign=campaign_id, target_section=kind.name, target_id=old.row_id)
        already = {((it.section, it.row_id), it.name) for it in same}
        KeptLink.objects.bulk_create(
            _kept(campaign_id, source, key, renamed, firm=firm)
            for (source, key), firm in kept.items()
            if (source, key) not in already
        )


def _kept(campaign_id: int, source: Place, key: str, target: Place, *, firm: bool = True) -> KeptLink:
    return KeptLink(
        campaign_id=campaign_id,
        section=source[0],
        row_id=source[1],
        name=key,
        target_section=target[0],
        target_id=target[1],
        firm=firm,
    )


def adopt_links(new: Wording, added: Collection[str], writer: Member | None) -> None:
    """A link that is copied, or typed under a former name, goes on leading where it does for its writer."""
    kept = KeptLink.objects.filter(campaign=new.campaign_id, name__in=added)
    if not new.campaign_id or not (former := set(kept.values_list("name", "target_section", "target_id"))):
        return
    writer = writer or _a_gm(new.campaign_id)
    led = links.resolve(writer, [(key, mark) for key, mark, _shared in new.mentions if key in added])
    ends = {key: it.place for (key, _mark), it in led.items() if (key, *it.place) in former}
    kept.filter(section=new.section, row_id=new.row_id).delete()
    source = new.section, new.row_id
    KeptLink.objects.bulk_create(_kept(new.campaign_id, source, key, end) for key, end in ends.items())
