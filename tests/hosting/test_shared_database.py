"""Backups in an outside database that others use too, where the site has no special rights."""

import gzip
import os
import subprocess
import uuid
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection as djangos

from campaign.hosting import config, database, schema, upgrade
from campaign.hosting.backups import archive, contents, dump
from campaign.hosting.errors import HostingError
from campaign.hosting.postgres import binaries

pytestmark = pytest.mark.django_db
KEPT = Path(__file__).parents[1] / "kept/1.backup"
# Named as ours are, and with rows that read as pg_dump's own lines.
NEIGHBOURS = """
CREATE TABLE table_bookings (id serial PRIMARY KEY, guest text);
CREATE INDEX accounts_user_lookalike ON table_bookings (guest);
INSERT INTO table_bookings (guest) VALUES ('before');
CREATE TABLE accounts_user_notes (line text);
INSERT INTO accounts_user_notes VALUES
    ('-- Name: x; Type: TABLE; Schema: public; Owner: -'), ('DROP TABLE public.accounts_user;');
CREATE FUNCTION items_count() RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE VIEW guests AS SELECT guest FROM table_bookings;
CREATE SCHEMA blog;
CREATE TABLE blog.django_migrations (id int);
"""
PRIVATE = """
CREATE SCHEMA private;
CREATE TABLE private.salaries (id int);
CREATE TABLE public.unreadable (id serial);
"""


class Provider:
    """A database of its own on the tests' server, which `DATABASE_URL` names with an ordinary role."""

    def __init__(self, server, monkeypatch):
        self.server, self.monkeypatch = server, monkeypatch
        self.name = f"tenant_{uuid.uuid4().hex}"

    def as_superuser(self, statements, **options):
        with psycopg.connect(**self.server | {"dbname": self.name} | options, autocommit=True) as connection:
            connection.execute(statements)

    def make(self, options="ENCODING 'UTF8'"):
        for statement in (
            f"DROP DATABASE IF EXISTS {self.name}",
            f"CREATE DATABASE {self.name} OWNER {self.name} TEMPLATE template0 {options}",
        ):
            self.as_superuser(statement, dbname="postgres")
        self.use_schema("public")

    def use_schema(self, name):
        host, port = quote(self.server.get("host", ""), safe=""), self.server.get("port", 5432)
        url = f"postgres://{self.name}:hush@{host}:{port}/{self.name}?options=-csearch_path%3D{quote(name)}"
        self.monkeypatch.setenv("DATABASE_URL", url)


@pytest.fixture
def provider(monkeypatch):
    provider = Provider(config.connection(), monkeypatch)
    provider.as_superuser(f"CREATE USER {provider.name} PASSWORD 'hush'", dbname="postgres")
    provider.make()
    yield provider
    for statement in (f"DROP DATABASE {provider.name}", f"DROP USER {provider.name}"):
        provider.as_superuser(statement, dbname="postgres")


def run(statements):
    with database.connect() as connection:
        cursor = connection.execute(statements)
        return cursor.fetchall() if cursor.description else None


def pg_dump(*options):
    with database.connect() as connection:
        program = binaries.find_pg_dump(Path(os.devnull), connection.info.server_version // 10_000)
    command = [program, "--no-owner", "--no-privileges", *options, config.database_url()]
    return subprocess.run(command, capture_output=True, check=True).stdout


def back_up_as_the_release_did(path):
    archive.write(path, schema.applied(), [pg_dump("--clean", "--if-exists", "--no-comments")])


@pytest.mark.parametrize("back_up", [contents.save, back_up_as_the_release_did])
def test_a_restore_touches_only_what_is_ours(provider, tmp_path, back_up):
    contents.replace(KEPT)
    run(NEIGHBOURS)
    provider.as_superuser("CREATE EXTENSION pg_stat_statements")
    back_up(tmp_path / "backup")
    provider.as_superuser(PRIVATE)
    run(
        "UPDATE campaigns_campaign SET name = 'since'; INSERT INTO table_bookings (guest) VALUES ('since');"
        "CREATE OR REPLACE FUNCTION items_count() RETURNS int LANGUAGE sql AS 'SELECT 2';"
        "INSERT INTO blog.django_migrations VALUES (7)"
    )

    contents.replace(tmp_path / "backup")
    assert run("SELECT count(*) FROM campaigns_campaign WHERE name <> 'since'") == [(1,)]
    assert run("SELECT guest FROM guests") == [("before",), ("since",)]
    others = "SELECT nextval('table_bookings_id_seq'), items_count(), id FROM blog.django_migrations"
    assert run(others) == [(3, 2, 7)]

    provider.make()
    contents.replace(tmp_path / "backup")
    tables = run("SELECT tablename FROM pg_tables WHERE tableowner = current_user")
    assert {name for (name,) in tables} == schema.tables_of(archive.migrations_in(KEPT))
    assert run("SELECT count(*), nextval('accounts_user_id_seq') FROM accounts_user") == [(4, 5)]


def test_a_backup_holds_only_what_is_ours_and_no_command_of_psql(provider, tmp_path):
    contents.replace(KEPT)
    run(NEIGHBOURS)
    provider.as_superuser(PRIVATE)
    contents.save(tmp_path / "backup")
    text = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    assert "COPY public.accounts_user (" in text
    for foreign in ("table_bookings", "accounts_user_notes", "items_count", "blog", "private", "restrict "):
        assert foreign not in text


def test_a_backup_with_restrict_is_restored_with_no_psql_at_all(provider, monkeypatch):
    assert b"\n\\restrict " in gzip.decompress(KEPT.read_bytes())
    monkeypatch.delattr(subprocess, "Popen")
    contents.replace(KEPT)
    assert contents.count_accounts() == 4


def test_all_that_the_migrations_make_comes_back(provider, tmp_path, monkeypatch):
    """Fails for a function that `schema.FUNCTIONS` lacks, or a kind of object that `dump.only` skips."""

    def everything():
        return [it.sql for it in dump.entries([pg_dump("--schema-only")])]

    with monkeypatch.context() as patch:
        server = provider.server | {"dbname": djangos.settings_dict["NAME"]}
        patch.setattr(config, "connection", lambda: dict(server))
        patch.setattr(config, "database_url", lambda: psycopg.conninfo.make_conninfo(**server))
        contents.save(tmp_path / "backup")
        made = everything()
    contents.replace(tmp_path / "backup")
    assert any("CREATE CONSTRAINT TRIGGER" in it for it in made)
    # Postgres spells a restored expression otherwise, so compare how each begins.
    assert [it[:70] for it in everything()] == [it[:70] for it in made]


@pytest.mark.parametrize(
    "dependent",
    [
        "CREATE VIEW report AS SELECT id FROM accounts_user",
        "CREATE TABLE report (id int REFERENCES accounts_user)",
    ],
)
def test_what_depends_on_our_tables_is_named_and_not_dropped(provider, dependent):
    contents.replace(KEPT)
    run(dependent)
    with pytest.raises(HostingError, match=r"is as it was: .*report depends on table accounts_user"):
        contents.replace(KEPT)
    assert run("SELECT to_regclass('report')::text") == [("report",)]


def test_a_site_moves_between_schemas_and_leaves_its_twin_alone(provider, tmp_path):
    contents.replace(KEPT)
    run('CREATE SCHEMA "Staging"; CREATE SCHEMA third')
    provider.use_schema('"Staging"')
    contents.replace(KEPT)
    run("UPDATE campaigns_campaign SET name = 'staged'")
    contents.save(tmp_path / "new")
    back_up_as_the_release_did(tmp_path / "both")
    run("UPDATE public.campaigns_campaign SET name = 'live'; UPDATE campaigns_campaign SET name = 'later'")
    contents.replace(tmp_path / "both")

    provider.use_schema("third")
    with pytest.raises(HostingError, match="holds 2 sites, and none is in the schema third"):
        contents.replace(tmp_path / "both")
    contents.replace(tmp_path / "new")
    names = [run(f"SELECT name FROM {it}.campaigns_campaign") for it in ("public", '"Staging"', "third")]
    assert names == [[("live",)], [("staged",)], [("staged",)]]


def test_an_empty_site_backs_up_nothing_of_its_neighbours(provider, tmp_path):
    run(NEIGHBOURS)
    contents.save(tmp_path / "backup")
    assert b"".join(archive.read(tmp_path / "backup")) == b""


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_before_anything_is_made(provider, monkeypatch, encoding):
    monkeypatch.setattr(database, "release_connections", lambda: None)  # they are the tests' own
    provider.make(f"ENCODING '{encoding}' LOCALE 'C'")
    with pytest.raises(HostingError, match=f"encoded as {encoding}, and Melestra needs UTF8"):
        upgrade.prepare()
    with pytest.raises(HostingError, match="needs UTF8"), upgrade.by_hand([]):
        pass
    with pytest.raises(HostingError, match="needs UTF8"):
        call_command("restore", KEPT)
    assert schema.applied() == set()


def test_a_neighbour_that_points_at_our_table_is_not_taken_for_it(provider, tmp_path):
    contents.replace(KEPT)
    run('CREATE TABLE "Report" (id int REFERENCES accounts_user); CREATE TABLE accounts_user$old ()')
    back_up_as_the_release_did(tmp_path / "backup")
    provider.make()
    contents.replace(tmp_path / "backup")
    assert run("""SELECT to_regclass('"Report"'), to_regclass('accounts_user$old')""") == [(None, None)]
