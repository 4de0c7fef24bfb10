from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models import F, QuerySet, Value
from django.utils.translation import gettext_lazy as _

from campaign.accounts import usernames
from campaign.core import db
from campaign.core.text import plain

# A family may share an e-mail address.
MOST_ACCOUNTS = 10


class UserManager(DjangoUserManager["User"]):
    def named(self, username: str) -> "QuerySet[User]":
        wanted = usernames.folded(Value(usernames.normalize(username)))
        return self.alias(folded=usernames.folded(F("username"))).filter(folded=wanted)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def known_as(self, typed: str) -> "list[User]":
        """The active account of this name, then those with this e-mail address, oldest first."""
        found = list(self.named(typed).filter(is_active=True))
        if "@" in typed:
            found += self.filter(email__iexact=plain(typed), is_active=True).order_by("id")[:MOST_ACCOUNTS]
        return list(dict.fromkeys(found))


class User(AbstractUser):
    username = models.CharField(
        _("Username"),
        max_length=150,
        unique=True,
        validators=[usernames.validate],
        help_text=_("Letters in any language and digits, with no spaces. Your group will see it."),
        error_messages={"unique": _("A user with that username already exists.")},
    )
    language = models.CharField(_("Language"), max_length=10, choices=settings.LANGUAGES, blank=True)

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.UniqueConstraint(
                usernames.folded(F("username")),
                name="username_unique_in_any_case",
                violation_error_message=_("That username is taken."),
            )
        ]

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return usernames.normalize(username) if isinstance(username, str) else username


class ApiToken(models.Model):
    """Only a hash is kept, so a copy of the database opens no account."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = db.NameField(_("What the token is for"))
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """One count of `rate_limits.py`. Unlogged, so that counting waits for no disk; a crash only resets it."""

    key = models.CharField(max_length=64, unique=True)
    count = models.BigIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"
