"""Runs the topics named, or all of them, each on a new site. Exits with 1 if a target is missed."""

import os
import platform
import sys
from argparse import ArgumentParser
from importlib import import_module
from inspect import signature
from pkgutil import iter_modules

from benchmarks import topics
from benchmarks.site import serving


def main() -> int:
    known = [module.name for module in iter_modules(topics.__path__)]
    parser = ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(known))
    parser.add_argument("--seconds", type=float, help="how long a topic that runs for a set time runs")
    parser.add_argument("--campaigns", type=int, help="the size of the site for `pages` and `scale`")
    parser.add_argument("--rolls", type=int, help="in all of those campaigns together")
    parser.add_argument(
        "--against", metavar="COMMIT", help="what `evening` compares with; d0bc618 by default"
    )
    parser.add_argument("--scenes", type=int, choices=range(1, 21), metavar="N", help="of `evening`, 1 to 20")
    options = parser.parse_args()
    if options.campaigns is not None and not 1 <= options.campaigns <= 100_000:
        parser.error("--campaigns takes 1 to 100000")
    if options.rolls is not None and not 0 <= options.rolls <= 100_000_000:
        parser.error("--rolls takes 0 to 100000000")
    if options.seconds is not None and not 1 <= options.seconds <= 3600:
        parser.error("--seconds takes 1 to 3600")
    chosen = options.topics or known
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"there is no topic {unknown[0]!r}; choose from {', '.join(known)}")

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}")
    missed = False
    for name in chosen:
        print(f"\n== {name}", flush=True)
        run = import_module(f"{topics.__name__}.{name}").run
        taken = signature(run).parameters
        given = {key: value for key, value in vars(options).items() if key in taken and value is not None}
        with serving() as site:
            for figure in run(site, **given):
                print(figure, flush=True)
                missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
