"""Live fragments and whole pages against an empty signed-in page, and the API's rating against `me/`."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from benchmarks.seated import Seated
from benchmarks.site import Site
from benchmarks.timing import Figure, medians

ROLL = "preset=dodge_spit&filled=dodge_spit&kind=save&attribute=dexterity&skill=athletics&tags=acid&dice=3d12"
PLAN = {"name": "Rats", "purpose": "fight", "role": "ordinary", "foes-0-tier": "rabble"}
CHECK = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics", "tags": ["acid"]}


def run(site: Site, campaigns: int = 10, rolls: int | None = None) -> Iterator[Figure]:
    seated = Seated(site, campaigns, rolls)
    sheet, planner = seated.paths["sheet"], seated.paths["planner"]
    fragments = {
        f"Fragment: {name}": partial(client.request, "GET", path, HX_Request="true")
        for name, client, path in (
            ("rating, for the player", seated.player, f"{sheet}rating/?{ROLL}"),
            ("rating, for the GM", seated.gm, f"{sheet}rating/?{ROLL}"),
            ("difficulty", seated.gm, planner),
        )
    }
    pages = seated.pages()
    api = {
        "me": partial(seated.program.api, "me/"),
        "rating": partial(seated.program.api, f"{sheet[1:]}rating/", {"check": CHECK, "dice": "3d12"}),
    }
    counts = cycle([3, 4])

    def save() -> None:
        typed = PLAN | {"foes-0-count": next(counts)}
        if b"data-band" not in (answer := seated.gm.submit(seated.paths["draft"], typed, HX_Request="true")):
            raise RuntimeError(f"The planner gave no difficulty: {answer[:300]!r}")

    times = medians({"floor": seated.floor, **fragments, **pages, **api, "save": save})

    yield Figure("The floor: an empty signed-in page", times["floor"])
    for calls, most in ((fragments, 3), (pages, 6)):
        for name in calls:
            yield Figure(name, times[name] / times["floor"], "× floor", most)
    yield Figure(
        "Saving an edit in the planner, with the new difficulty", times["save"] / times["floor"], "× floor"
    )
    yield Figure("The API's floor: me/", times["me"])
    yield Figure("characters/{id}/rating/", times["rating"] / times["me"], "× floor", 3)
