from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from campaign.accounts.management import account_named
from campaign.accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        self.stdout.write(issue_token(account_named(username), "melestra token"))
