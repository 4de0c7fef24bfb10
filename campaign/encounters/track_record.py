"""How a group's fights have gone, by the band at which each began. It moves no band."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.statements import compiled_values


@dataclass
class BandRecord:
    band: rules.Band
    outcomes: Counter[str] = field(default_factory=Counter)
    with_collapse: int = 0

    def __str__(self) -> str:
        return ", ".join(self._parts())

    def _parts(self) -> Iterator[str]:
        for outcome, count in self.outcomes.most_common():
            yield {
                "won": ngettext("%(count)s won", "%(count)s won", count),
                "survived": ngettext("%(count)s held out", "%(count)s held out", count),
                "avoided": ngettext("%(count)s avoided", "%(count)s avoided", count),
                "escaped": ngettext("%(count)s escaped", "%(count)s escaped", count),
                "lost": ngettext("%(count)s lost", "%(count)s lost", count),
                "other": ngettext("%(count)s ended otherwise", "%(count)s ended otherwise", count),
            }[outcome] % {"count": count}
        if count := self.with_collapse:
            yield ngettext("one with a collapse", "%(count)s with a collapse", count) % {"count": count}
        else:
            yield _("no collapse recorded")


@compiled_values
def _counts(gm: Member) -> QuerySet[Any]:
    """Reads upward, from the table's fights."""
    ended = Campaign(pk=gm.campaign_id).fights.exclude(outcome="").exclude(start_band="").order_by("outcome")
    return ended.values_list("start_band", "outcome").annotate(
        Count("pk"), hurt=Count("pk", filter=~Q(collapsed=[]))
    )


def track_record(gm: Member) -> list[BandRecord]:
    records = {band: BandRecord(band) for band in rules.Band}
    for band, outcome, count, hurt in _counts(gm):
        records[rules.Band(band)].outcomes[outcome] = count
        records[rules.Band(band)].with_collapse += hurt
    return [it for it in records.values() if it.outcomes]
