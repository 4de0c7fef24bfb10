"""How much one account may create. Each limit is far above real use, and docs/hosting.md lists them."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _


@dataclass
class Quota:
    limit: int
    message: Any

    def require_room(self, rows: QuerySet[Any], adding: int = 1) -> None:
        if rows.count() + adding > self.limit:
            raise ValidationError(self.message % {"limit": f"{self.limit:,}"}, "quota")


CAMPAIGNS = Quota(200, _("An account can be in at most %(limit)s campaigns."))
TOKENS = Quota(100, _("An account can have at most %(limit)s tokens."))

MEMBERS = Quota(500, _("A campaign can have at most %(limit)s members."))
INVITES = Quota(500, _("A campaign can have at most %(limit)s invitations. Revoke the old ones."))
