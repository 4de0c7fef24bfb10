import stat

import pytest

from campaign.hosting import folders
from tests.hosting.sites import only_line

AWKWARD = "הקמפיין שלי, " + "long " * 20 + "folder"
COUNT_MIGRATIONS = """
from django.db.migrations.recorder import MigrationRecorder
from django.conf import settings
rows = MigrationRecorder.Migration.objects.filter(app="sessions")
print(rows.count(), settings.DEBUG, settings.SECRET_KEY)
"""


@pytest.mark.slow
def test_two_first_commands_at_once_in_an_awkward_folder(make_site, tmp_path):
    tmp_path.chmod(0o700)  # closed to Postgres's account, when the tests run as root
    site = make_site(AWKWARD)
    both = [site.start("shell", "--no-imports", "--verbosity=0", "-c", COUNT_MIGRATIONS) for _ in range(2)]
    outputs = [process.communicate() for process in both]

    key_file = site.data / "secret_key"
    key = key_file.read_text().strip()
    assert len(key) >= 50
    assert [stdout for stdout, _ in outputs] == [f"1 False {key}\n"] * 2, outputs
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
    assert not site.postgres_is_running()
    assert not folders.socket_folder(site.data).exists()


def test_the_cluster_is_private_durable_and_reads_hebrew(site):
    answer = site.sql(
        "SELECT current_setting('fsync'), current_setting('server_encoding'), "
        "current_setting('listen_addresses') = '', 'מלסטרה' ~ '^[[:alpha:]]+$'"
    )
    assert answer == "on UTF8 True True"
    status = (site.data / "postgres").stat()
    assert stat.S_IMODE(status.st_mode) == 0o700
    assert status.st_uid != 0


def test_a_command_keeps_postgres_after_the_server_has_left(site):
    server = site.serve()
    command = site.start(
        "shell", "--verbosity=0", "-c", "import time; print('in', flush=True); time.sleep(600)"
    )
    assert command.stdout.readline() == "in\n"

    assert server.stop() == 0
    assert site.postgres_is_running()

    command.terminate()
    command.wait()
    assert not site.postgres_is_running()


def test_a_cluster_that_will_not_start_gives_its_reason(site):
    with (site.data / "postgres/data/postgresql.conf").open("a") as settings:
        settings.write("shared_buffers = plenty\n")
    line = only_line(site.run("shell", "-c", "pass"))
    assert "Postgres did not start" in line
    assert "postgresql.conf" in line


def test_an_unwritable_data_folder_is_named(make_site, tmp_path):
    (tmp_path / "file").touch()  # unlike a mode, this stops root too
    site = make_site("file/data")
    assert f"Cannot write to the data folder {site.data}" in only_line(site.run("serve", "--port=0"))


def test_commands_that_need_no_database_write_nothing(make_site):
    site = make_site()
    for arguments in (["makemigrations", "--dry-run"], ["serve", "--help"]):
        result = site.run(*arguments)
        assert (result.returncode, result.stderr) == (0, "")
    assert not site.data.exists()
