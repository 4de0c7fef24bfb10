"""The backups that the private database gets unasked. An outside one is its owner's to back up."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from campaign.hosting import atomic_files, config, folders, locks, schema
from campaign.hosting.backups import archive, contents
from campaign.hosting.errors import HostingError

DAILY, BEFORE_MIGRATION, BEFORE_RESTORE = "daily", "before-migration", "before-restore"
KEPT = {DAILY: 7, BEFORE_MIGRATION: 3, BEFORE_RESTORE: 3}
DAY_SECONDS = 24 * 60 * 60


def daily() -> None:
    with schema.lock(shared=True):
        if not any(0 <= time.time() - path.stat().st_mtime < DAY_SECONDS for path in _existing(DAILY)):
            _take(DAILY)
            _prune(DAILY)


def before_migration() -> None:
    applied = schema.applied()
    if config.database_url() or not applied:
        return
    taken = _take(BEFORE_MIGRATION)
    # A migration that fails at every start must not push out the backup from before the upgrade.
    for path in _existing(BEFORE_MIGRATION):
        with suppress(HostingError):
            if path != taken and archive.migrations_in(path) == applied:
                path.unlink()
    _prune(BEFORE_MIGRATION)


def before_restore() -> Path | None:
    if config.database_url():
        return None
    return _take(BEFORE_RESTORE)


def after_restore() -> None:
    """Only now, since the backup being restored may be the oldest of these."""
    _prune(BEFORE_RESTORE)


def _folder() -> Path:
    return folders.data_folder() / "backups"


def _existing(kind: str) -> list[Path]:
    return sorted(_folder().glob(f"{kind}-*.sql.gz"))


def _take(kind: str) -> Path:
    try:
        _folder().mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise HostingError(f"Cannot write the backups in {_folder()}: {error.strerror}.") from error
    with locks.hold(_folder().with_suffix(".lock")):
        for abandoned in _folder().glob(f"*{atomic_files.SUFFIX}"):
            abandoned.unlink()
        path = _folder() / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.sql.gz"
        contents.save(path)
    return path


def _prune(kind: str) -> None:
    for path in _existing(kind)[: -KEPT[kind]]:
        path.unlink(missing_ok=True)
