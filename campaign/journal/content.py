from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Pictured, Search, Section, Texts
from campaign.campaigns.happenings import Chronicle
from campaign.core.quotas import Quota
from campaign.journal import access, known, services, shown
from campaign.journal.models import Page, Showing

SECTIONS = [
    Section(
        "journal",
        Page,
        quota=Quota(10_000, _("A campaign can have at most %(limit)s journal pages.")),
        search=Search("page", _("Journal"), rank=5),
        pictures=Pictured(
            lambda it: access.pages(it).values("pictures"), access.own_pages, services.change_page
        ),
        texts=Texts(
            access.pages,
            shared=("text",),
            secret=("gm_notes",),
            linked=True,
            route="page",
            card="journal/peek.html",
            card_context=lambda member, it: {
                "page": known.listed(member, [it])[0],
                "audience": known.party(member),
            },
            new_route="journal-new",
            words=lambda it: [it.subtitle],
            change=services.change_page,
            editable=access.own_pages,
        ),
    ),
    Section(
        "showings",
        Showing,
        quota=Quota(50_000, _("A campaign can have at most %(limit)s showings.")),
        left_out=("put_away_by",),
        chronicle=Chronicle(shown.tell, time="at"),
    ),
]
