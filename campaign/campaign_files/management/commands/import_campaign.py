from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand

from campaign.accounts.management import account_named
from campaign.campaign_files.importing import import_campaign
from campaign.core.commands import command_error, opened


class Command(BaseCommand):
    help = "Makes a new campaign from an exported file, and prints its id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- reads standard input")
        parser.add_argument(
            "--owner", metavar="USERNAME", required=True, help="the account that becomes its GM"
        )

    def handle(self, *args: Any, file: str, owner: str, **options: Any) -> None:
        try:
            with opened(file) as source:
                campaign = import_campaign(source, account_named(owner), limited=False)
        except ValidationError as error:
            raise command_error(error.messages) from None
        self.stdout.write(str(campaign.pk))
