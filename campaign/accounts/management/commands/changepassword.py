from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from campaign.accounts import services
from campaign.accounts.models import User


class Command(changepassword.Command):
    help = "Sets an account's password, and revokes its API tokens."

    def handle(self, *args: Any, **options: Any) -> str | None:
        report = super().handle(*args, **options)
        services.revoke_tokens(User.objects.named(options["username"] or getuser()).get())
        return report
