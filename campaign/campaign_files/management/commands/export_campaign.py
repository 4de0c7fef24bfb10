import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.campaign_files.exporting import export_campaign
from campaign.campaigns.models import Campaign
from campaign.hosting import atomic_files


class Command(BaseCommand):
    help = "Writes one campaign, whole, to a JSON file. It holds the GM's secrets, and no accounts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", type=int, help="the number in the campaign's address")
        parser.add_argument("file", metavar="FILE", help="- writes to standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if not Campaign.objects.filter(pk=options["id"]).exists():
            raise CommandError(f"There is no campaign with the id {options['id']}.")
        try:
            _write(options["id"], Path("/dev/stdout" if file == "-" else file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _write(campaign_id: int, path: Path) -> None:
    if str(path) == "/dev/stdout" or (path.exists() and not path.is_file()):
        # A slow reader must not hold the campaign's turn.
        with TemporaryFile() as whole:
            export_campaign(campaign_id, whole)
            whole.seek(0)
            with sys.stdout.buffer if str(path) == "/dev/stdout" else path.open("wb") as target:
                shutil.copyfileobj(whole, target)
    else:
        with atomic_files.replacing(path.resolve()) as draft:
            export_campaign(campaign_id, draft)
