from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand

from campaign.accounts import services
from campaign.accounts.management import account_named
from campaign.core.commands import command_error


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            self.stdout.write(services.make_token(account_named(username), "melestra token")[1])
        except ValidationError as error:
            raise command_error(error.messages) from error
