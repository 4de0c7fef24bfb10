from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaign.hosting import schema
from campaign.hosting.backups import contents


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be in use meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        with schema.lock(shared=True):
            contents.save(file)
            self.stdout.write(f"Backed up to {file}. Accounts: {contents.count_accounts()}.")
