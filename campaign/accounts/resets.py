"""Links that set a new password. Each works once, and until the account next signs in."""

import logging
import re

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.accounts import rate_limits
from campaign.accounts.models import User
from campaign.core.text import isolate
from campaign.core.views import TooOftenError

logger = logging.getLogger(__name__)


def path_for(user: User) -> str:
    return reverse("reset", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


def owner_of(code: str) -> User:
    if parts := re.fullmatch(r"(\d{1,18})-(.+)", code):
        user = get_object_or_404(User, pk=parts[1], is_active=True)
        if default_token_generator.check_token(user, parts[2]):
            return user
    raise Http404


def mail_links(who: str) -> bool:
    """Whether the mail server could be reached. The answer never tells whether there is such an account."""
    users = [user for user in User.objects.known_as(who) if user.email]
    try:
        with mail.get_connection() as server:
            for user in users:
                _send(user, server)
    except (OSError, UnicodeError) as error:  # the second, for a host's name that cannot be one
        logger.error("The mail server in MELESTRA_SMTP_URL failed: %r", error)
        return False
    return True


def _send(user: User, server: BaseEmailBackend) -> None:
    try:
        rate_limits.RESETS_BY_ACCOUNT.count(str(user.pk))
        with translation.override(user.language or translation.get_language()):
            subject = _("A new password for Melestra")
            body = _(
                "Someone asked for a new password for the account %(name)s. Choose one here:\n\n%(link)s\n\n"
                "The link works once, for a day. If you did not ask for it, there is nothing to do."
            ) % {"name": isolate(user.username), "link": settings.SITE_URL + path_for(user)}
        mail.EmailMessage(subject, body, to=[user.email], connection=server).send()
    except TooOftenError:
        pass
    except (OSError, ValueError) as error:
        logger.error("The reset mail for account %s was not sent: %s", user.pk, type(error).__name__)
