from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import live
from campaign.campaigns import comments, content
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import require_gm
from campaign.core.models import update
from campaign.core.quotas import Quota
from campaign.core.text import listed
from campaign.journal import access, known
from campaign.journal.models import Page, Showing
from campaign.pictures.services import require_few, store, take_in
from campaign.texts import kinds, links

GM_ONLY = frozenset({"gm_notes", "characters", "author"})
# So that no player can fill the journal for the rest.
A_PLAYERS_PAGES = Quota(500, gettext_lazy("A player can write at most %(limit)s pages in a campaign."))


def _as_read(page_id: int, campaign_id: int) -> dict[int, object]:
    """By member, all that each of its players reads of the page."""
    row = Page.objects.filter(pk=page_id).first()
    if not row:
        return {}
    [shared] = known.known(Member(campaign_id=campaign_id, role=PLAYER, pk=0, user_id=0), [row])
    told = list(row.characters.values_list("player", "pk"))
    return {
        reader: (shared, {pk for player, pk in told if player == reader}) for reader in access.readers(row)
    }


@contextmanager
def watched(page: Page) -> Iterator[None]:
    """Tells only the players who can see a difference."""
    page_id = page.pk
    before = _as_read(page_id, page.campaign_id)
    yield
    # What its audience may no longer read is on nobody's phone.
    hidden = Showing.objects.filter(page=page_id, standing=True, page__everyone=False)
    hidden.exclude(characters__pages=page_id).update(standing=False)
    after = _as_read(page_id, page.campaign_id)
    # What was shown from the table is on a sheet only where it stands. Other pages may be linked from there.
    about = live.Topic.SHOWN if page.from_table else None
    live.notify(page.campaign_id, [it for it in before | after if before.get(it) != after.get(it)], about)


def _require_allowed(member: Member, page: Page, changes: dict[str, Any]) -> None:
    if not access.may_change(member, page):
        raise PermissionDenied(_("Only a GM, or whoever wrote this page, can change it."))
    if not member.is_gm and changes.keys() & GM_ONLY:
        raise PermissionDenied(_("Only a GM can do that."))


@transaction.atomic
def create_page(member: Member, **fields: Any) -> Page:
    page = Page(campaign=member.campaign, author=None if member.is_gm else member.user)
    _require_allowed(member, page, fields)
    content.require_room(Page.objects.filter(campaign=member.campaign))
    if not member.is_gm:
        A_PLAYERS_PAGES.require_room(access.own_pages(member))
    characters, pictures = fields.pop("characters", ()), fields.pop("pictures", ())
    for name, value in fields.items():
        setattr(page, name, value)
    page.by_player = page.author is not None
    if member.is_gm and page.author:
        vars(page).update(comments.moved_to_notes({"text": page.text}, "text", "", page.gm_notes))
    with watched(page):
        page.save(force_insert=True)
        page.characters.set(characters)
        page.pictures.set(pictures)
    return page


@transaction.atomic
def create_with_files(member: Member, files: Sequence[Any], fields: dict[str, Any]) -> Page:
    """For a request that does not yet hold the campaign's turn, so that nobody waits for the decoding."""
    require_few(files)
    member, drawn = take_in(member, files)
    page = create_page(member, **fields, pictures=[store(member, it) for it in drawn])
    live.notify_gms(member.campaign_id)
    return page


@transaction.atomic
def change_page(member: Member, page: Page, changes: dict[str, Any]) -> None:
    _require_allowed(member, page, changes)
    changes = dict(changes)
    if changes.get("author"):
        changes["by_player"] = True
    if member.is_gm and (author := changes.get("author", page.author)):
        # Whoever is handed a page has not read the comments that are in it already.
        read = page.text if author == page.author else ""
        changes = comments.moved_to_notes({"text": page.text} | changes, "text", read, page.gm_notes)
    with watched(page):
        if "characters" in changes:
            page.characters.set(changes.pop("characters"))
        if "pictures" in changes:
            page.pictures.set(changes.pop("pictures"))
        update(page, changes)


def linking_to(member: Member, page: Page) -> list[kinds.Target]:
    """Of what the member may read."""
    return links.to(kinds.Target(kinds.by_model()[Page], page, member))


@transaction.atomic
def delete_page(member: Member, page: Page, *, even_in_use: bool = False) -> None:
    _require_allowed(member, page, {})
    if not even_in_use and (sources := linking_to(member, page)):
        places = listed(it.name for it in sources)
        raise ValidationError(_("These link to this page: %(places)s.") % {"places": places}, "in_use")
    with watched(page):
        page.delete()


@transaction.atomic
def set_known(member: Member, page: Page, character: int | None, *, knows: bool) -> None:
    """For one character, or with none for everyone. Nothing is put on a phone."""
    require_gm(member)
    if character is None:
        return change_page(member, page, {"everyone": knows})
    with watched(page):
        return page.characters.add(character) if knows else page.characters.remove(character)
