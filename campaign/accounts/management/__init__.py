from django.core.management import CommandError

from campaign.accounts.models import User


def account_named(username: str) -> User:
    try:
        user = User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise CommandError(f"There is no account named {username!r}.") from None
    if not user.is_active:
        raise CommandError(f"The account {username!r} is deactivated. Make it active in /admin/ first.")
    return user
