"""From the GM sending a change until the last stream has its event."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import cycle

from benchmarks.listening import Listener
from benchmarks.site import Client, Site
from benchmarks.timing import Figure, medians

PLAYERS = [f"guest{number}" for number in range(6)]
_SIGN_UP = (
    "from campaign.accounts.models import User; from campaign.accounts.services import make_token\n"
    f"for name in {PLAYERS}: print(make_token(User.objects.create_user(name), 'benchmark')[1])"
)


def run(site: Site) -> Iterator[Figure]:
    tokens = site.python(_SIGN_UP).split()
    gm = site.with_token("gm")
    campaign_id = gm.api("campaigns/")["results"][0]["id"]
    campaign = f"campaigns/{campaign_id}/"
    code = gm.api(f"{campaign}invites/", {"role": "player"})["code"]
    players = [Client(site.port, {"Authorization": f"Token {token}"}) for token in tokens]
    for player in players:
        player.api(f"invites/{code}/accept/", {})
    sheet = gm.api(f"{campaign}characters/")["results"][0]["id"]
    gm.api(f"{campaign}characters/{sheet}/", {"player": PLAYERS[0], "exhaustion": "none"}, "PATCH")
    gm.api(campaign, {"house_rules": {"bonus_cap": True}}, "PATCH")
    caps, levels = cycle([False, True]), cycle(["light", "none"])

    with ExitStack() as stack:
        streams = [stack.enter_context(closing(Listener(player, campaign_id))) for player in players]
        for stream in streams:
            stream.opened()

        def change_a_rule() -> None:
            gm.api(campaign, {"house_rules": {"bonus_cap": next(caps)}}, "PATCH")
            for stream in streams:
                stream.heard()

        def change_a_sheet() -> None:
            gm.api(f"{campaign}characters/{sheet}/", {"exhaustion": next(levels)}, "PATCH")
            streams[0].heard()

        times = medians({"floor": lambda: gm.api("me/"), "rule": change_a_rule, "sheet": change_a_sheet})

    yield Figure("The floor: me/", times["floor"])
    yield Figure("A house rule reaches six players' streams", times["rule"] / times["floor"], "× floor", 10)
    yield Figure(
        "A sheet's change reaches its player's stream", times["sheet"] / times["floor"], "× floor", 10
    )
