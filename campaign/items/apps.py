from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class Config(AppConfig):
    name = "campaign.items"
    verbose_name = _("Magic items")
