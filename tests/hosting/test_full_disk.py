"""A site on a small disk of its own, which only its processes can see."""

import json
import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from campaign.hosting.backups import automatic
from tests.hosting.sites import Site, only_line, wait_until
from tests.hosting.writers import whole_encounters

MOUNT = 'mount -t tmpfs -o size=200m,mode=755 tmpfs "$0" && echo mounted && read -r never'
FULL = "The server's disk is full, so nothing was saved. Please tell whoever runs the site."


class SmallDisk:
    def __init__(self, holder, folder):
        as_user = ["--user", "--preserve-credentials"] if os.geteuid() else []
        self.enter = ["nsenter", f"--target={holder.pid}", "--mount", *as_user]
        self.inside = folder
        self.seen_from_here = Path(f"/proc/{holder.pid}/root{folder}")
        self.ballast = self.seen_from_here / "ballast"

    def fill(self):
        with self.ballast.open("ab") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(self.seen_from_here).free)


@pytest.fixture
def disk():
    if not shutil.which("unshare"):
        pytest.skip("A small disk needs Linux's unshare.")
    as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
    command = ["unshare", "--mount", *as_user, "sh", "-c", MOUNT]
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as folder,  # short, so that the socket stays inside it
        subprocess.Popen(
            [*command, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as holder,
    ):
        if holder.stdout.readline() != "mounted\n":
            pytest.skip("This account may not mount a small disk.")
        yield SmallDisk(holder, Path(folder))


@pytest.fixture
def cramped(disk, played_folder):
    site = Site(disk.inside / "data")
    site.program = [*disk.enter, *site.program]
    site.data = disk.seen_from_here / "data"
    shutil.copytree(played_folder[0], site.data)
    yield site
    site.close()


@pytest.mark.slow
def test_a_full_disk_gives_errors_and_no_damage(cramped, disk, group):
    server = cramped.serve()
    wait_until(lambda: cramped.backups(automatic.DAILY))
    saved = set()

    def plan(name):
        status, answer = group.plan(server, name, gm_notes=secrets.token_hex(2000))
        if status == 201:
            saved.add(name)
        return status, answer

    assert plan("before")[0] == 201
    disk.fill()
    refusal = next(answer for number in range(200) if (answer := plan(str(number)))[0] != 201)
    assert refusal == (503, json.dumps({"detail": FULL}))
    assert server.get(group.path("encounters/"), group.headers)[0] == 200
    assert "No space left on device" in only_line(cramped.run("backup", disk.inside / "backup"))

    # With no room for its log, Postgres stops altogether, and cannot start until there is some.
    with cramped.connect() as connection, pytest.raises(psycopg.OperationalError):
        connection.execute("SELECT pg_logical_emit_message(true, 'filler', repeat('x', 64000000))")
    assert plan("meanwhile")[0] == 503

    disk.ballast.unlink()
    wait_until(lambda: plan("after")[0] == 201)
    assert whole_encounters(cramped, group) == saved
    assert cramped.run("backup", disk.inside / "backup").returncode == 0
