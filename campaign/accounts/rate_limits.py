"""Rate limits. The counts are in Postgres, so they hold across workers and machines.

Count outside any transaction: a refused request would roll its own count back.
"""

import ipaddress
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaign.accounts.models import Tally
from campaign.core.views import TooOftenError

MINUTE, HOUR = 60, 60 * 60

_COUNT = """
    INSERT INTO accounts_tally AS old (key, count, ends_at)
    VALUES (%s, 1, statement_timestamp() + %s * interval '1 second')
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN old.ends_at > statement_timestamp() THEN old.count + 1 ELSE 1 END,
        ends_at = CASE WHEN old.ends_at > statement_timestamp() THEN old.ends_at ELSE excluded.ends_at END
    RETURNING count, extract(epoch FROM ends_at - statement_timestamp())
"""
_SWEEP = """
    DELETE FROM accounts_tally WHERE id IN (
        SELECT id FROM accounts_tally WHERE ends_at < statement_timestamp() FOR UPDATE SKIP LOCKED
    )
"""


@dataclass(frozen=True)
class Rate:
    """At most `times` in `seconds`, which run from the first of them."""

    name: str
    times: int
    seconds: int

    def _key(self, who: str) -> str:
        # Hashed, since people do type their password into the username's box.
        return salted_hmac(self.name, who, algorithm="sha256").hexdigest()

    def count(self, who: str) -> None:
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, [self._key(who), self.seconds])
            count, seconds_left = cursor.fetchone()
            if count == 1:
                cursor.execute(_SWEEP)
        if count > self.times:
            raise TooOftenError(math.ceil(seconds_left))

    @contextmanager
    def counting_failures(self, who: str) -> Iterator[None]:
        """A failure is an exception. Counted first and then taken back, so parallel guesses all count."""
        self.count(who)
        yield
        Tally.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)


# A whole group, or a club, may share one address. So the limits by address are wide, and most count failures.
WRONG_PASSWORDS = Rate("passwords of one name from one address", 10, 15 * MINUTE)
WRONG_PASSWORDS_BY_ADDRESS = Rate("passwords from one address", 100, 15 * MINUTE)
# More than one address can reach, so that a stranger cannot lock the owner out single-handed.
WRONG_PASSWORDS_BY_NAME = Rate("passwords of one name", 100, HOUR)
SIGN_UPS = Rate("sign-ups", 100, HOUR)
DEAD_LINKS = Rate("dead links", 60, 10 * MINUTE)
RESETS_BY_ADDRESS = Rate("resets from one address", 20, HOUR)
RESETS_BY_ACCOUNT = Rate("resets of one account", 5, HOUR)


def address_of(request: HttpRequest) -> str:
    """The server has already put the visitor in place of a trusted proxy."""
    given: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return given
    # One household has a whole /64 to pick from.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def count_calculation(request: HttpRequest) -> None:
    if not request.user.is_authenticated:
        Rate("calculators", *settings.ANON_RATE).count(address_of(request))
