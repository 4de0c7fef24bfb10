import os
import secrets
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils import translation

from campaign.accounts.models import User
from campaign.accounts.services import create_account
from campaign.home.sample import create_played_sample, create_sample

ACCOUNTS = ("gm", "player1", "player2")
STAGES = {"played": create_played_sample, "prepared": create_sample}


class Command(BaseCommand):
    help = "Makes, once, the accounts gm, player1 and player2 and a sample campaign."

    def handle(self, *args: Any, **options: Any) -> None:
        # An account of one of these names may be a real person's, so none is ever reset or reused.
        if taken := [name for name in ACCOUNTS if User.objects.filter(username__iexact=name).exists()]:
            self.stdout.write(
                f"No demo was added, since these accounts exist: {', '.join(taken)}. "
                "`melestra changepassword USERNAME` sets a new password."
            )
            return
        language = os.environ.get("MELESTRA_DEMO_LANGUAGE") or _language_of_host()
        if language not in ("he", "en"):
            raise CommandError(f"MELESTRA_DEMO_LANGUAGE is {language!r}. Use he or en.")
        stage = os.environ.get("MELESTRA_DEMO_STAGE") or "played"
        if stage not in STAGES:
            raise CommandError(f"MELESTRA_DEMO_STAGE is {stage!r}. Use played or prepared.")
        chosen = os.environ.get("MELESTRA_DEMO_PASSWORD")
        password = chosen or secrets.token_hex(6)
        with transaction.atomic(), translation.override(language):
            gm, *players = (create_account(name, password) for name in ACCOUNTS)
            STAGES[stage](gm, players)
        shown = "the one in MELESTRA_DEMO_PASSWORD" if chosen else password
        self.stdout.write(f"Demo accounts: {', '.join(ACCOUNTS)}\nPassword: {shown}")


def _language_of_host() -> str:
    return "he" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("he") else "en"
