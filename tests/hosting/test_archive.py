import gzip
import random
import stat

import pytest

from campaign.hosting.backups import archive
from campaign.hosting.errors import HostingError

MIGRATIONS = {"accounts.0001_initial", "items.0002_book_items"}


@pytest.fixture
def backup(tmp_path):
    path = tmp_path / "site.sql.gz"
    archive.write(path, MIGRATIONS, [b"SELECT 1;\n", "-- מלסטרה\n".encode()])
    return path


@pytest.mark.parametrize("size", [0, archive.CHUNK - 40, 2 * archive.CHUNK])
def test_what_is_written_is_read_back_and_is_private(backup, size):
    sql = random.Random(size).randbytes(size)
    archive.write(backup, MIGRATIONS, [sql])
    assert archive.verify(backup) == MIGRATIONS
    assert b"".join(archive.read(backup)) == sql
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_every_cut_and_every_changed_byte_is_found(backup):
    whole = backup.read_bytes()
    text = gzip.decompress(whole)
    gzip_header = 10  # its date and system are not checked, and not used

    def flipped(content, at):
        return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]

    for damaged in (
        *(whole[:at] for at in range(len(whole))),
        *(flipped(whole, at) for at in range(gzip_header, len(whole))),
        *(gzip.compress(text[:at]) for at in range(len(text))),
        *(gzip.compress(flipped(text, at)) for at in range(len(text))),
        text,
    ):
        backup.write_bytes(damaged)
        with pytest.raises(HostingError, match="is damaged, or is not a Melestra backup"):
            archive.verify(backup)


def test_a_backup_that_breaks_off_leaves_the_last_one_whole(backup):
    before = backup.read_bytes()

    def breaking_off():
        yield b"SELECT 2;\n"
        raise HostingError("pg_dump has died")

    with pytest.raises(HostingError, match="pg_dump has died"):
        archive.write(backup, MIGRATIONS, breaking_off())
    assert backup.read_bytes() == before
    assert list(backup.parent.iterdir()) == [backup]


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(HostingError, match="it is a folder or a device"):
        archive.write(tmp_path, MIGRATIONS, [])
    with pytest.raises(HostingError, match=r"Cannot write the backup .*nowhere/file: No such file"):
        archive.write(tmp_path / "nowhere/file", MIGRATIONS, [])
    with pytest.raises(HostingError, match=r"Cannot read the backup .*missing: No such file"):
        archive.verify(tmp_path / "missing")
