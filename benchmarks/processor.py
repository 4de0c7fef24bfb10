"""The processor time that a site has taken."""

import os
from pathlib import Path

from benchmarks.site import Site


def _processor_seconds(pid: int) -> float:
    # After the name: the 14th to 17th fields, its own time and that of its children that have ended.
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def busy_seconds(site: Site) -> dict[str, float]:
    """Where there is a /proc to ask."""
    if not Path("/proc/self/stat").exists():
        return {}
    postgres = Path(site.environment["MELESTRA_DATA_DIR"], "postgres.lock").read_text()
    family = [postgres, *Path(f"/proc/{postgres}/task/{postgres}/children").read_text().split()]
    return {
        "the server": _processor_seconds(site.pid),
        "Postgres": sum(_processor_seconds(int(pid)) for pid in family if Path("/proc", pid).exists()),
    }
