"""The docs' commands are run as written, on a demo site, and must print what the docs say."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.sites import PATIENCE, ROOT, installed

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
# By how a command begins.
NOT_RUN = {
    "pip install .": "test_package.py installs and serves the package",
    "scripts/benchmark": "no test measures time",
    "python3 -m venv /tmp/pins": "it would change the pinned versions",
    "/tmp/pins/": "it would change the pinned versions",
    "MELESTRA_POSTGRES=": "it needs a second major version of Postgres",
    "mv DATA/": "it needs a second major version of Postgres",
    "useradd": "it changes the system",
    "python3 -m venv /opt/": "it changes the system",
    "install -m": "it changes the system",
    "cp deploy/": "it changes the system",
    "sudo ": "it changes the system",
    "docker ": "it needs a Docker engine",
}
# What a reader would do by hand: answer prompts, change something, or turn to another site.
BY_HAND = {
    r"^melestra createsuperuser$": r"DJANGO_SUPERUSER_PASSWORD=any \g<0> --noinput --username=admin --email=",
    r"^curl -N .*": r"until_a_change < <(\g<0> --max-time 60 2>/dev/null)",
    r"^melestra restore .* with no accounts": r'MELESTRA_DATA_DIR="$PWD/empty" \g<0>',
    r"^scripts/test": rf"{ROOT}/scripts/test --collect-only tests/rules",
}
PRELUDE = """
curl() { command curl --silent --noproxy "*" --write-out "<%{http_code}>" "$@"; }
until_a_change() {
    while read -r line; do
        echo "$line"
        case $line in
            retry:*) curl "$API/campaigns/1/invites/" -X POST -H "Authorization: Token $TOKEN" >/dev/null ;;
            data:*) break ;;
        esac
    done
}
"""
SERVE = re.compile(r"(?:(\w+)=(\w+) )?scripts/serve([^#]*)")


def commands_of(page):
    """Each command, with the answer that the comments under it show."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    found = re.findall(r"^([^#\s].*\n(?:[ \t].*\n)*)((?:#.*\n)*)", "".join(blocks), re.MULTILINE)
    return [(command.strip(), re.sub(r"(?m)^#", "", answer)) for command, answer in found]


def runnable(page):
    return [it for it in commands_of(page) if not it[0].startswith(tuple(NOT_RUN)) and not SERVE.match(it[0])]


def shows(printed, answer):
    """`…` stands for anything, and spacing is free."""
    pieces = "".join(answer.split()).split("…")
    return re.search(".*".join(map(re.escape, pieces)), "".join(printed.split()))


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name)
@pytest.mark.slow
def test_a_pages_commands_work_and_print_what_it_says(page, site, tmp_path):
    installed("curl")
    server, commands, script = site.serve("--demo"), runnable(page), ""
    for command, _answer in commands:
        for pattern, typed in BY_HAND.items():
            command = re.sub(pattern, typed, command)
        script += f"{command}\necho '<end>'\n".replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    path = f"{Path(sys.executable).parent}:{site.environment['PATH']}"
    result = subprocess.run(
        ["bash", "-euc", PRELUDE + script],
        cwd=tmp_path,
        env=site.environment | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=PATIENCE * 3,
    )
    assert result.returncode == 0, result.stderr
    for (command, answer), printed in zip(commands, result.stdout.split("<end>")[:-1], strict=True):
        assert shows(printed, answer) if answer else not re.search(r"<[45]\d\d>", printed), (command, printed)


@pytest.mark.parametrize(
    "command", sorted({it for page in PAGES for it, _ in commands_of(page) if SERVE.match(it)})
)
@pytest.mark.slow
def test_the_command_that_serves_does(command, site):
    name, value, options = SERVE.match(command).groups()
    site.environment |= {name: value} if name else {}
    # The script supplies the word `serve` itself.
    site.program = ["sh", "-c", 'shift; exec "$0" "$@"', ROOT / "scripts/serve"]
    assert site.serve(*options.split()).get("/healthz")[0] == 200


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("campaign/home/guide/*.md")], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    def exists(target, heading):
        file = page.parent / target if target else page
        if not (heading and file.exists()):
            return file.exists()
        titles = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
        return heading in (re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)

    links = re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not exists(*link)] == []
