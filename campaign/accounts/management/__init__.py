from django.core.management import CommandError

from campaign.accounts.models import User


def account_named(username: str) -> User:
    try:
        return User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise CommandError(f"There is no account named {username!r}.") from None
