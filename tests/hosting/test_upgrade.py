"""Data from an older version of the site, and from a newer one."""

import pytest

from campaign.hosting import schema
from campaign.hosting.backups import archive, automatic
from tests.hosting.sites import only_line

UNDONE = "sessions.0001_initial"


@pytest.mark.slow
def test_older_data_is_backed_up_and_then_migrated(played):
    assert played.backups(automatic.BEFORE_MIGRATION) == []  # a new site has nothing to lose
    assert played.run("migrate", "sessions", "zero").returncode == 0

    assert played.sql("SELECT count(*) FROM django_session") == "0"
    by_hand, by_itself = played.backups(automatic.BEFORE_MIGRATION)
    assert archive.verify(by_hand) == schema.known()
    assert archive.verify(by_itself) == schema.known() - {UNDONE}

    # An older backup is brought up to date as it is restored.
    assert played.run("restore", by_itself, "--force").returncode == 0
    assert played.run("migrate", "--check").returncode == 0
    assert played.backups(automatic.BEFORE_MIGRATION) == [by_hand, by_itself]


def test_with_no_backup_nothing_is_migrated(played):
    played.sql("DELETE FROM django_migrations WHERE app = 'sessions' RETURNING id")
    (played.data / "backups").touch()
    assert "Cannot write the backup" in only_line(played.run("serve", "--port=0"))


@pytest.mark.slow
def test_a_newer_data_folder_is_refused_until_an_older_backup_is_restored(played, tmp_path):
    assert played.run("backup", tmp_path / "older").returncode == 0
    played.sql(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('items', '9999_later', now()) "
        "RETURNING id; INSERT INTO django_content_type (app_label, model) VALUES ('items', 'later');"
        "CREATE TABLE items_later (id int PRIMARY KEY, item_id bigint REFERENCES items_item);"
        "CREATE TABLE items_later_tags (later_id int REFERENCES items_later); CREATE TABLE items_of_others ()"
    )
    line = only_line(played.run("serve", "--port=0"))
    assert line.startswith(f"The data folder {played.data} is from a newer version of Melestra")
    assert "items.9999_later" in line

    assert played.run("restore", tmp_path / "older", "--force").returncode == 0
    assert played.sql("SELECT count(*), to_regclass('items_later') FROM accounts_user") == "1 None"
    assert played.sql("SELECT to_regclass('items_of_others')") == "items_of_others"
