from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import django.db
from django.core.management import BaseCommand

from campaign.hosting import database, schema, upgrade
from campaign.hosting.backups import archive, automatic, contents
from campaign.hosting.errors import HostingError, one_line


class Command(BaseCommand):
    help = "Replace the whole site with a backup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="even if the database holds accounts")

    def handle(self, *, file: Path, force: bool, **options: Any) -> None:
        schema.refuse_newer(archive.verify(file), f"The backup {file}", "Upgrade Melestra, then restore it.")
        with database.available(), schema.lock():
            database.require_utf8()
            accounts = contents.count_accounts()
            if accounts and not force:
                raise HostingError(
                    f"The database already holds accounts ({accounts}), so nothing was changed. "
                    "Add --force to replace the site with the backup."
                )
            replaced = self.keep_what_is_there() if accounts else None
            contents.replace(file)
            automatic.after_restore()
            try:
                upgrade.migrate()
            except django.db.Error as error:
                raise HostingError(f"Restored {file}, but cannot migrate it: {one_line(error)}") from error
            self.stdout.write(f"Restored {file}. Accounts: {contents.count_accounts()}.")
            if replaced:
                self.stdout.write(f"What it replaced is in {replaced}.")

    def keep_what_is_there(self) -> Path | None:
        try:
            return automatic.before_restore()
        except HostingError as error:
            raise HostingError(
                f"Nothing was changed, since what is there could not be backed up first. {error}"
            ) from error
