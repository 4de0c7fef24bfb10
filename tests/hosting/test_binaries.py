"""Choosing Postgres's programs, among small scripts that only give a version."""

import os
import tempfile
from pathlib import Path

import pytest

from campaign.hosting.errors import HostingError
from campaign.hosting.postgres import binaries, download
from campaign.hosting.postgres.account import Account


def put_programs(folder, major):
    folder.mkdir(parents=True)
    for name in ("initdb", "postgres"):
        (folder / name).write_text(f"#!/bin/sh\necho '{name} (PostgreSQL) {major}.2'\n")
        (folder / name).chmod(0o755)
    return folder


@pytest.fixture
def machine(monkeypatch):
    """A machine with Postgres 14 and 16 on its PATH. Not in tmp_path, which only we may enter."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        machine = Path(name).resolve()
        machine.chmod(0o755)
        installed = [str(put_programs(machine / str(major), major)) for major in (14, 16)]
        monkeypatch.setenv("PATH", os.pathsep.join(installed))
        monkeypatch.setenv("MELESTRA_CACHE_DIR", str(machine / "cache"))
        monkeypatch.delenv("MELESTRA_POSTGRES", raising=False)
        monkeypatch.setattr(binaries, "USUAL_PLACES", ())
        yield machine


@pytest.fixture
def downloads(monkeypatch):
    majors = []

    async def install(major, prefix, scratch):
        majors.append(major)
        put_programs(prefix / "bin", major)

    monkeypatch.setattr(download, "_install", install)
    return majors


def find(machine, major=None):
    return binaries.find(Account.for_folder(machine / "postgres"), machine, major)


def test_a_new_cluster_takes_an_installed_version_that_is_recent_enough(machine, downloads):
    assert find(machine) == machine / "16"
    assert downloads == []


def test_a_cluster_whose_version_is_gone_downloads_it_once(machine, downloads):
    assert find(machine, 15) == find(machine, 15) == machine / "cache/postgresql-15/bin"
    assert downloads == [15]


def test_the_download_can_be_forced(machine, downloads, monkeypatch):
    monkeypatch.setenv("MELESTRA_POSTGRES", "download")
    find(machine)
    assert downloads == [binaries.DOWNLOADED_MAJOR]


def test_with_no_cache_folder_the_download_goes_in_the_data_folder(machine, downloads):
    (machine / "cache").touch(mode=0o444)
    assert find(machine, 15) == machine / "postgresql-15/bin"


def test_a_named_folder_of_the_wrong_version_is_refused(machine, monkeypatch):
    monkeypatch.setenv("MELESTRA_POSTGRES", str(machine / "16"))
    assert find(machine, 16) == machine / "16"
    with pytest.raises(HostingError, match="no usable Postgres 15"):
        find(machine, 15)


def test_a_broken_download_says_what_to_do_and_is_not_kept(machine, downloads, monkeypatch):
    async def break_off(major, prefix, scratch):
        put_programs(prefix / "bin", major)
        raise ConnectionError("no\nnetwork")

    with monkeypatch.context() as patch:
        patch.setattr(download, "_install", break_off)
        with pytest.raises(HostingError, match=r"\(no network\)\. Install it, or set DATABASE_URL"):
            find(machine, 15)
    find(machine, 15)
    assert downloads == [15]
