"""A data folder that is already migrated. Migrating takes longer than most files of tests, so it is kept."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

import django

from campaign.hosting import folders, locks
from tests.hosting.sites import ROOT, Site

KEPT = 5


def _version():
    digest = hashlib.sha256(f"{django.__version__} {os.environ.get('MELESTRA_POSTGRES')}".encode())
    for path in sorted(ROOT.glob("campaign/*/migrations/*.py")):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()[:16]


def _make(folder):
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch, "data"))
        site.python("pass")
        shutil.move(site.data, partial := folder.with_suffix(".partial"))
    partial.rename(folder)


def copy_to(data):
    store = folders.cache_folder() / "migrated-for-tests"
    store.mkdir(parents=True, exist_ok=True)
    folder = store / _version()
    with locks.hold(folder.with_suffix(".lock")):
        if not folder.exists():
            shutil.rmtree(folder.with_suffix(".partial"), ignore_errors=True)
            _make(folder)
        folder.touch()
        shutil.copytree(folder, data, dirs_exist_ok=True)
    made = [it for it in store.iterdir() if not it.suffix]
    for old in sorted(made, key=lambda it: it.stat().st_mtime)[:-KEPT]:
        shutil.rmtree(old, ignore_errors=True)
