from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaign.accounts import resets
from campaign.accounts.management import account_named


class Command(BaseCommand):
    help = "Prints a link with which an account chooses a new password. It works once, for a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        self.stdout.write(settings.SITE_URL + resets.path_for(account_named(username)))
        if not settings.SITE_URL:
            self.stderr.write("Put the site's address before it, or set MELESTRA_URL.")
