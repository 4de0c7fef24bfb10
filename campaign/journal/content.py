from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Search, Section
from campaign.campaigns.search import by_name
from campaign.core.quotas import Quota
from campaign.journal import access
from campaign.journal.models import Page, Showing

SECTIONS = [
    Section(
        "journal",
        Page,
        quota=Quota(10_000, _("A campaign can have at most %(limit)s journal pages.")),
        search=Search(
            "page",
            _("Journal"),
            lambda it, typed: by_name(access.pages(it).only("name", "campaign"), typed),
            rank=15,
        ),
    ),
    Section(
        "showings",
        Showing,
        "page__campaign",
        quota=Quota(1000, _("A page can be shown at most %(limit)s times.")),
    ),
]
