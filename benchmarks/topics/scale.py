"""The same pages on two servers side by side: one with 10 campaigns, and one with many."""

from collections.abc import Iterator

from benchmarks.seated import Seated
from benchmarks.site import Site, serving
from benchmarks.timing import Figure, medians

FEW = 10
_SIZE = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("SELECT count(DISTINCT campaign_id), count(*), pg_database_size(current_database()) "
                   "FROM table_roll")
    print(*cursor.fetchone())
"""


def run(site: Site, campaigns: int = 1000, rolls: int | None = None) -> Iterator[Figure]:
    large = Seated(site, campaigns, rolls).pages()
    played, rolled, size = map(int, site.python(_SIZE).split())
    yield Figure(f"The database, with {played:,} campaigns and {rolled:,} rolls", size / 1e6, "MB")
    with serving() as other:
        small = Seated(other, FEW).pages()
        sites = {"large": large, "small": small}
        times = medians({f"{key} {name}": sites[key][name] for name in large for key in sites})
    for name in large:
        ratio = times[f"large {name}"] / times[f"small {name}"]
        yield Figure(name, ratio, f"× with {FEW} campaigns", 1.2)
