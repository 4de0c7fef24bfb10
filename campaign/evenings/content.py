from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Search, Section, Texts
from campaign.core.quotas import Quota
from campaign.evenings import access
from campaign.evenings.models import Evening, NextEvening, Note
from campaign.evenings.services.evenings import change_evening
from campaign.evenings.services.gathering import MOST_EVENINGS, gather
from campaign.evenings.services.notes import change_note

SECTIONS = [
    Section(
        "evenings",
        Evening,
        quota=Quota(MOST_EVENINGS, _("A campaign can have at most %(limit)s evenings.")),
        search=Search("evening", _("Evenings"), rank=60),
        texts=Texts(
            access.evenings,
            shared=("recap",),
            route="evening",
            names=lambda it: [it.name],
            change=change_evening,
        ),
        after_play=gather,
    ),
    Section(
        "notes",
        Note,
        quota=Quota(50_000, _("A campaign's evenings can have at most %(limit)s notes.")),
        search=Search("note", _("Notes"), rank=61),
        texts=Texts(access.notes, shared=("text",), route="note", names=lambda it: [""], change=change_note),
    ),
    Section("next_evening", NextEvening, most_in_file=1),
]
