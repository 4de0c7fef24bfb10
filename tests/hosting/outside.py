"""A Postgres as a provider gives it: Melestra does not run it, and has a password and no special rights."""

import shutil
from urllib.parse import quote

import psycopg

from campaign.hosting import folders
from campaign.hosting.postgres.postmaster import Postmaster

PASSWORD = "hunter2 @/'"


class OutsidePostgres:
    def __init__(self, template, data):
        shutil.copytree(template, data)
        self.data = data
        self.postmaster = Postmaster(data, durable=True)
        rules = self.postmaster.cluster / "pg_hba.conf"
        rules.write_text("local all tenant scram-sha-256\n" + rules.read_text())

    def start(self):
        self.postmaster.ensure_running()

    def stop(self):
        self.postmaster.stop()

    def new_database(self):
        """Its address."""
        with psycopg.connect(**self.postmaster.connection, autocommit=True) as connection:
            connection.execute(psycopg.sql.SQL("CREATE USER tenant PASSWORD {}").format(PASSWORD))
            connection.execute("CREATE DATABASE site OWNER tenant")
        host = quote(str(folders.socket_folder(self.data)), safe="")
        return f"postgres://tenant:{quote(PASSWORD, safe='')}@{host}/site"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.data)
