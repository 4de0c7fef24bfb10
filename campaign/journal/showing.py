"""Putting something before the players. It stays in their journal."""

from collections.abc import Collection, Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign import live
from campaign.campaigns import content, history
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import require_gm
from campaign.core import markdown
from campaign.core.models import update
from campaign.core.text import plain
from campaign.journal import access, services
from campaign.journal.models import Page, Showing
from campaign.pictures.models import Picture

NAME_WORDS, NAME_LETTERS = 7, 60


@transaction.atomic
def show_page(member: Member, page: Page, characters: Collection[int] = ()) -> Showing:
    """With no characters, to everyone. Whoever knew the page before still does."""
    require_gm(member)
    to = set(characters)
    with services.watched(page):
        page.characters.add(*to)
        if not to:
            services.change_page(member, page, {"everyone": True})
    now = timezone.now()
    recent = page.showings.filter(everyone=not to, at__gt=now - access.AN_EVENING)
    repeats = (
        it for it in recent.prefetch_related("characters") if {c.pk for c in it.characters.all()} == to
    )
    if showing := next(repeats, None):
        Showing.objects.filter(pk=showing.pk).update(raised_at=now, standing=True)
        showing.put_away_by.clear()
    else:
        content.require_room(access.showings(member))
        showing = Showing.objects.create(
            campaign=member.campaign, page=page, everyone=not to, at=now, raised_at=now
        )
        showing.characters.set(to)
    history.playing(member)
    live.notify(member.campaign_id, _audience(showing), live.Topic.SHOWN)
    return showing


@transaction.atomic
def show_text(member: Member, text: str, characters: Collection[int] = ()) -> Showing:
    """The text becomes a page, once. Shown to everyone, it takes the last such text's place on the phones."""
    require_gm(member)
    if not (text := markdown.public(text).strip()):
        raise ValidationError(_("There is no text to show."), "required")
    page = access.pages(member).filter(from_table=True, text=text, pictures=None).first()
    if not characters:
        take_down(member, access.texts_before_everyone(member))
    name = opening_words(text) or pgettext("journal", "Handout")
    page = page or services.create_page(member, name=name, kind="handout", text=text, from_table=True)
    return show_page(member, page, characters)


@transaction.atomic
def show_picture(member: Member, picture: Picture, characters: Collection[int] = ()) -> Showing:
    """With no word of what it is on: a scene's or a creature's name stays the GM's."""
    require_gm(member)
    made = access.pages(member).filter(from_table=True, text="", pictures=picture)
    page = next((it for it in made if it.pictures.count() == 1), None) or services.create_page(
        member, name=_picture_name(member), kind="picture", pictures=[picture], from_table=True
    )
    return show_page(member, page, characters)


def _picture_name(member: Member) -> str:
    """Only those that everyone knows are counted, so a number tells of no other player's."""
    earlier = access.pages(member).filter(from_table=True, kind="picture", everyone=True)
    return _("Picture %(number)s") % {"number": earlier.count() + 1}


def opening_words(text: str) -> str:
    lines = (plain(it).strip() for it in markdown.plain_text(text).splitlines())
    first = next(filter(None, lines), "")
    return Truncator(Truncator(first).words(NAME_WORDS, "…")).chars(NAME_LETTERS, "…")


@transaction.atomic
def take_down(member: Member, showings: Iterable[Showing]) -> None:
    """Off the phones. It stays in the journals."""
    require_gm(member)
    for showing in showings:
        if showing.standing:
            live.notify(member.campaign_id, _audience(showing), live.Topic.SHOWN)
        update(showing, {"standing": False})


@transaction.atomic
def put_away(member: Member, showing: Showing) -> None:
    """Off this player's own phone, with every other showing of its page. A GM's takes it down for all."""
    if member.is_gm:
        return take_down(member, [showing])
    for it in access.standing(member).filter(page=showing.page_id):
        it.put_away_by.add(member)
    return live.notify(member.campaign_id, [member.pk])


def _audience(showing: Showing) -> set[int]:
    players = Member.objects.filter(campaign_id=showing.campaign_id, role=PLAYER)
    if not showing.everyone:
        players = players.filter(characters__showings=showing)
    return set(players.values_list("pk", flat=True)) & access.readers(showing.page)
