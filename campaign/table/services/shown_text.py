"""The text before the players. A stage holds one only from a database or a file older than the journal."""

from collections.abc import Collection

from django.db import transaction

from campaign import live
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.core.markdown import as_worded, public
from campaign.journal import showing
from campaign.journal.access import texts_before_everyone
from campaign.table.models import Stage


@transaction.atomic
def show(member: Member, text: str, characters: Collection[int] = ()) -> None:
    if not characters:
        take_down(member)
    showing.show_text(member, text, characters)


@transaction.atomic
def take_down(member: Member) -> None:
    require_gm(member)
    if Stage.objects.filter(campaign=member.campaign).exclude(shown_text="").update(shown_text=""):
        live.notify_everyone(member.campaign_id)
    showing.take_down(member, texts_before_everyone(member))


def now(member: Member, stage: Stage) -> str:
    newest = texts_before_everyone(member).values_list("page__text", flat=True)
    text = stage.shown_text or newest.first() or ""
    return text if member.is_gm else as_worded(public(text))
