"""How much one account may create. Each limit is far above real use, and docs/hosting.md lists them."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet


@dataclass
class Quota:
    limit: int
    message: Any

    def require_room(self, rows: QuerySet[Any], adding: int = 1) -> None:
        if rows.count() + adding > self.limit:
            raise ValidationError(self.message % {"limit": f"{self.limit:,}"}, "quota")
