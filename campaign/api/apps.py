import re
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


def check_rate(**options: Any) -> list[checks.Error]:
    rate = settings.REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"]["anon"]  # type: ignore[index]
    if re.fullmatch(r"\d+/[smhd]\w*", rate):
        return []
    return [checks.Error(f"MELESTRA_ANON_RATE is {rate!r}. Write it as 600/min, per sec, min, hour or day.")]


class Config(AppConfig):
    name = "campaign.api"

    def ready(self) -> None:
        checks.register(check_rate)
