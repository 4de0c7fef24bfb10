"""Importing a campaign of many evenings: ten times the file in ten times the time, and little more memory."""

import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from time import perf_counter

from benchmarks.site import Site
from benchmarks.timing import Figure

KEPT = Path(__file__).parents[2] / "tests" / "kept" / "1.json"


def _file(rolls: int) -> bytes:
    """The kept campaign, with its first roll made again and again, each at a call of its own."""
    document = json.loads(KEPT.read_bytes())
    call, roll, ids = document["roll_calls"][0], document["rolls"][0], range(1000, 1000 + rolls)
    document["roll_calls"] += [call | {"id": it, "open": False} for it in ids]
    document["rolls"] += [roll | {"id": it, "call": it} for it in ids]
    return json.dumps(document, ensure_ascii=False).encode()


def _own_megabytes(pid: int) -> float:
    """On Linux. Without the mapped file, whose pages the system takes back when it needs them."""
    found = re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[0]) / 1024


def _import(site: Site, content: bytes) -> tuple[float, float]:
    """Its seconds, and the server's peak memory."""
    gm = site.with_token("gm")
    gm.connection.timeout = 3600
    start, peak = perf_counter(), 0.0
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(gm.upload, "/api/v1/import/", content)
        while wait([sent], timeout=0.02).not_done:
            peak = max(peak, _own_megabytes(site.pid))
    sent.result()
    return perf_counter() - start, peak


def run(site: Site, rolls: int = 50_000) -> Iterator[Figure]:
    small, large = _file(rolls // 10), _file(rolls)
    (short, little), (long, much) = _import(site, small), _import(site, large)
    yield Figure(f"A file of {len(small) / 2**20:.0f} MB", short * 1000)
    yield Figure("The server's peak memory for it", little, "MB")
    yield Figure(f"A file of {len(large) / 2**20:.0f} MB", long / short, "times that", at_most=12)
    yield Figure("The server's peak memory for it", much, "MB", 300)
