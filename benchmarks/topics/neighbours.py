"""One group's page, while others stall in their requests, pause their downloads, import and wait to write."""

import http.client
import select
import socket
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.site import HOST, MANAGE, PATIENCE, Client, Site
from benchmarks.timing import Figure, medians
from benchmarks.topics.imports import MANY, catalogue_file, seconds_to_import
from campaign.hosting.server import allow_many_streams

STALLED, PAUSED, WAITING = 200, 20, 50
ROUNDS = 3
# In seconds, and less than the server lets a request stall.
LONGEST_ROUND = 20
# An export of 10 MB, which is more than the system's buffers take.
FILL = """
from campaign.creatures.models import Creature
Creature.objects.bulk_create(
    Creature(campaign_id={}, name=f"Rat {{it}}", tier="rabble", notes="מ" * 5000) for it in range(1000)
)
"""
HOLD = """
import sys
from django.db import transaction
from campaign.campaigns.access import lock
with transaction.atomic():
    print(lock({}), flush=True)
    sys.stdin.read()
"""


def run(site: Site) -> Iterator[Figure]:
    allow_many_streams()
    neighbour, reader = site.with_token("player1"), site.signed_in("gm")
    path = f"/campaigns/{site.with_token('gm').api('campaigns/')['results'][0]['id']}/"
    large = neighbour.api("campaigns/", {"name": "Large"})["id"]
    site.python(FILL.format(large))
    content = catalogue_file("items", "xlsx", MANY)
    page = partial(reader.request, "GET", path)

    def with_no_import() -> float:
        reader.connection.close()  # the server has dropped it, if it was idle for long
        return medians({"page": page}, 50)["page"]

    def during_an_import(meanwhile: AbstractContextManager[None]) -> list[float]:
        reader.connection.close()
        neighbour.connection.close()
        times = []
        with ThreadPoolExecutor(1) as thread, meanwhile:
            importing = thread.submit(seconds_to_import, neighbour, "items", content)
            end = perf_counter() + LONGEST_ROUND
            while not importing.done() and perf_counter() < end:
                start = perf_counter()
                page()
                times.append((perf_counter() - start) * 1000)
        importing.result()
        return times

    idle = with_no_import()
    alone, beside_all = [], []
    for _ in range(ROUNDS):
        alone += during_an_import(nullcontext())
        with _paused_downloads(neighbour, large):
            beside_all += during_an_import(_stalled_requests(site))
    with _waiting_writers(site, neighbour, large):
        beside_writers = with_no_import()

    yield Figure("The party page, on an idle server", idle)
    yield Figure(f"Beside an import of {MANY:,} rows", median(alone))
    name = f"With {STALLED} stalled requests and {PAUSED} paused downloads as well"
    yield Figure(name, median(beside_all) / median(alone), "times that", at_most=3)
    yield Figure(
        "The slowest of those pages, against the slowest beside the import", max(beside_all) / max(alone), "×"
    )
    yield Figure(
        f"Beside {WAITING} writers who wait for a command, against idle", beside_writers / idle, "×", 3
    )


@contextmanager
def _stalled_requests(site: Site) -> Iterator[None]:
    head = b"POST /account/sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n"
    rest = b"Cookie: csrftoken=%s\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\nusername=" % (
        b"a" * 32
    )
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_connection((HOST, site.port))) for _ in range(STALLED)]
        for it in sockets:
            it.sendall(head + rest)
        yield
        _require_unanswered(sockets)


@contextmanager
def _paused_downloads(owner: Client, campaign_id: int) -> Iterator[None]:
    """Each has its headers before the timing starts, and must arrive whole after it."""
    with ExitStack() as stack:
        responses = []
        for _ in range(PAUSED):
            connection = stack.enter_context(_connected(owner))
            connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
            connection.request("GET", f"/api/v1/campaigns/{campaign_id}/export/", headers=owner.headers)
            responses.append(connection.getresponse())
        yield
        if not all(it.status == 200 and len(it.read()) > 10**7 for it in responses):
            raise RuntimeError("A paused download did not arrive")


@contextmanager
def _waiting_writers(site: Site, owner: Client, campaign_id: int) -> Iterator[None]:
    command = [*MANAGE, "shell", "--no-imports", "--verbosity=0", "--command", HOLD.format(campaign_id)]
    headers = owner.headers | {"Content-Type": "application/json"}
    with ExitStack() as stack:
        with subprocess.Popen(
            command, env=site.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as holder:
            if not holder.stdout or holder.stdout.readline() != b"True\n":
                raise RuntimeError("The command did not lock the campaign")
            writers = [stack.enter_context(_connected(owner)) for _ in range(WAITING)]
            for it in writers:
                it.request("PATCH", f"/api/v1/campaigns/{campaign_id}/", b'{"name": "Waited"}', headers)
            yield
            _require_unanswered([it.sock for it in writers])
        if any(it.getresponse().status != 200 for it in writers):
            raise RuntimeError("A write that waited was lost")


def _connected(like: Client) -> "closing[http.client.HTTPConnection]":
    connection = http.client.HTTPConnection(HOST, like.connection.port, timeout=PATIENCE)
    connection.connect()
    return closing(connection)


def _require_unanswered(sockets: list[socket.socket]) -> None:
    if select.select(sockets, [], [], 0)[0]:
        raise RuntimeError("A request that should have waited throughout was answered. Is the machine busy?")
