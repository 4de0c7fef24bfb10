"""The same pages on two servers side by side, where one's campaign holds ten times as much."""

from collections.abc import Iterator

from benchmarks.seated import ROLLS_A_CAMPAIGN, Seated
from benchmarks.site import Site, serving
from benchmarks.timing import Figure, medians

EVENINGS, TIMES = 20, 10
_GROW = """
from benchmarks.long_campaign import fill
from campaign.adventures.services.copies import copy_adventure
from campaign.campaigns.models import Member

gm = Member.objects.get(user__username="host")
adventure = gm.campaign.adventures.earliest("id")
for _copy in range({copies}):
    copy_adventure(gm, adventure)
fill({evenings}, ("host", "a"))
"""


def _grown(site: Site, times: int) -> Seated:
    seated = Seated(site, 1, ROLLS_A_CAMPAIGN * times)
    site.python(_GROW.format(copies=times - 1, evenings=EVENINGS * times))
    return seated


def run(site: Site) -> Iterator[Figure]:
    large = _grown(site, TIMES).pages()
    with serving() as other:
        sites = {"large": large, "small": _grown(other, 1).pages()}
        times = medians({f"{key} {name}": sites[key][name] for name in large for key in sites}, rounds=100)
    for name in large:
        yield Figure(name, times[f"large {name}"] / times[f"small {name}"], "× with a tenth of it", 1.5)
