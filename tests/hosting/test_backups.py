"""`melestra backup` and `restore`, and the daily backups."""

import os
import time

import pytest
from psycopg import sql

from campaign.hosting import schema, shared_key
from campaign.hosting.backups import archive, automatic
from tests.hosting.sites import only_line, wait_until
from tests.hosting.writers import Writers, whole_encounters


def succeeds(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def everything_in(site):
    with site.connect() as connection:
        select = sql.SQL("SELECT it::text FROM {} it ORDER BY 1").format
        names = set(schema.tables(connection)) - {shared_key.TABLE}
        return {name: connection.execute(select(sql.Identifier(name))).fetchall() for name in names}


@pytest.mark.slow
def test_a_site_in_use_moves_to_an_outside_database_and_back(
    played, group, outside_postgres, make_site, tmp_path
):
    file = tmp_path / "גיבוי של האתר"
    server = played.serve()
    with Writers(group, server) as writers:
        writers.save_more()
        before = set(writers.saved)
        assert "Accounts: 1." in succeeds(played.run("backup", file))
        writers.save_more()
    assert writers.refusals == []

    outside = make_site("elsewhere", DATABASE_URL=outside_postgres.new_database())
    succeeds(outside.run("restore", file))
    assert before <= whole_encounters(outside, group) < set(writers.saved)
    maps = [everything_in(it)["pictures_rendition"] for it in (played, outside)]
    assert maps[0] == maps[1] != []
    # The old token still works, and new rows get ids that are free.
    assert group.plan(outside.serve(), "moved")[0] == 201

    succeeds(outside.run("backup", file))
    assert "Add --force" in only_line(played.run("restore", file))
    assert whole_encounters(played, group) == set(writers.saved)
    replaced = everything_in(played)

    report = succeeds(played.run("restore", file, "--force"))
    assert everything_in(played) == everything_in(outside)
    assert group.plan(server, "with no restart")[0] == 201

    (kept,) = played.backups(automatic.BEFORE_RESTORE)
    assert f"What it replaced is in {kept}." in report
    succeeds(outside.run("restore", kept, "--force"))
    assert everything_in(outside) == replaced
    assert not (outside.data / "backups").exists()


@pytest.mark.slow
def test_a_bad_backup_changes_nothing(played, make_site, tmp_path):
    played.serve()
    wait_until(lambda: played.backups(automatic.DAILY))
    (good,) = played.backups(automatic.DAILY)
    migrations, statements = archive.verify(good), list(archive.read(good))
    bad = tmp_path / "bad"
    with played.connect() as connection:
        connection.execute("UPDATE campaigns_campaign SET name = 'since the backup'")
    before = everything_in(played)

    bad.write_bytes(good.read_bytes()[:-100])
    assert "is damaged" in only_line(played.run("restore", bad, "--force"))
    new = make_site()
    assert "is damaged" in only_line(new.run("restore", bad))
    assert not (new.data / "postgres").exists()

    archive.write(bad, migrations | {"items.9999_later"}, statements)
    assert "is from a newer version" in only_line(played.run("restore", bad, "--force"))

    archive.write(bad, migrations, [*statements, b"SELECT 1 / 0;\n"])
    assert "the database is as it was: division by zero" in only_line(played.run("restore", bad, "--force"))
    assert everything_in(played) == before


def test_a_server_backs_up_once_a_day_and_keeps_a_week(played):
    old = [played.data / f"backups/daily-2020-01-0{day}-120000.sql.gz" for day in range(1, 8)]
    old[0].parent.mkdir()
    yesterday = time.time() - automatic.DAY_SECONDS - 60
    for path in [*old, old[0].with_name("melestra-killed.part")]:
        path.touch()
        os.utime(path, (yesterday, yesterday))

    played.serve()
    wait_until(lambda: not old[0].exists())
    *kept, new = sorted(old[0].parent.iterdir())
    assert kept == old[1:]
    assert "מערת הטחב".encode() in b"".join(archive.read(new))

    played.python("from campaign.hosting.backups import automatic; automatic.daily()")
    assert played.backups(automatic.DAILY) == [*kept, new]
