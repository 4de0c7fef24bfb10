import platform
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from hashlib import sha256
from typing import IO, Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns import access as campaigns
from campaign.campaigns.models import PLAYER, Member
from campaign.core.text import isolate
from campaign.gateway.locks import forbid_rerun, lock_name
from campaign.pictures import access, quotas
from campaign.pictures.encoding import Drawn, drawn
from campaign.pictures.models import Picture, Rendition, Size
from campaign.pictures.places import Place
from campaign.pictures.reading import opened
from campaign.pictures.uses import uses

MOST_ON_A_ROW = 50


@contextmanager
def _turn_to_decode() -> Iterator[None]:
    """One picture at a time on a machine, however many are sent: each may take hundreds of megabytes."""
    with transaction.atomic():
        lock_name(f"decoding on {platform.node()}")
        forbid_rerun()
        yield
        transaction.set_rollback(True)  # which frees the lock, even inside a request's transaction


def decode(file: IO[bytes], *, exported: bool = False) -> Drawn:
    source = opened(file)
    with _turn_to_decode():
        return drawn(source, file if exported else None)


def take_in(member: Member, files: Sequence[Any]) -> tuple[Member, list[Drawn]]:
    """For a request that does not hold the campaign's turn. It does after this, as the member now is."""
    if member.viewer:
        raise campaigns.only_viewing()
    if files:
        quotas.require_room(member.campaign_id, member.user_id)
    campaigns.wait_until_free(member.campaign_id, may_rerun=True)
    pictures = [decode(file) for file in files]
    now = campaigns.get_member_or_404(member.user, member.campaign_id, campaigns.Policy.MEMBER, writing=True)
    return now, pictures


def _digest(picture: Drawn) -> str:
    return sha256(picture.contents[Size.FULL]).hexdigest()


@transaction.atomic
def store(member: Member, picture: Drawn, *, limited: bool = True, **columns: Any) -> Picture:
    stored_bytes = sum(map(len, picture.contents.values()))
    if limited:
        quotas.require_room(member.campaign_id, member.user_id, stored_bytes)
    row = Picture.objects.create(
        campaign_id=member.campaign_id,
        uploader_id=member.user_id,
        width=picture.width,
        height=picture.height,
        stored_bytes=stored_bytes,
        digest=_digest(picture),
        **columns,
    )
    for size, content in picture.contents.items():
        Rendition.objects.create(picture=row, size=size, media_type=picture.media_type, content=content)
    return row


def require_few(pictures: Sized) -> None:
    if len(pictures) > MOST_ON_A_ROW:
        raise ValidationError(_("There can be at most %(limit)s.") % {"limit": MOST_ON_A_ROW}, "quota")


@transaction.atomic
def put_on(place: Place, picture: Drawn) -> None:
    """The same file, dropped or sent twice, is there once."""
    held = place.held()
    if _digest(picture) not in (it.digest for it in held):
        require_few(held := [*held, store(place.member, picture)])
        place.hold(held)


def put_back(place: Place, picture: Picture) -> None:
    if picture not in (held := place.held()):
        require_few(held := [*held, picture])
        place.hold(held)


def take_off(place: Place, picture: Picture) -> None:
    if picture in (held := place.held()):
        place.hold([it for it in held if it != picture])


def copy_to(member: Member, picture: Picture) -> Picture:
    """Into the member's campaign. Inside one campaign, copies of a row share its pictures."""
    if picture.campaign_id == member.campaign_id:
        return picture
    renditions = list(picture.renditions.all())
    contents = {Size(it.size): bytes(it.content) for it in renditions}
    return store(member, Drawn(picture.width, picture.height, renditions[0].media_type, contents))


@transaction.atomic
def delete_picture(member: Member, picture: Picture, *, even_in_use: bool = False) -> None:
    used = uses(picture)
    if used and not member.is_gm:
        raise PermissionDenied(_("Only a GM can do that."))
    if used and not even_in_use:
        names = ", ".join(isolate(str(it)) for it in used)
        raise ValidationError(_("This picture is in use: %(places)s.") % {"places": names}, "in_use")
    players = campaigns.members(member).filter(role=PLAYER).select_related("campaign") if used else ()
    live.notify(member.campaign_id, [it.pk for it in players if access.pictures(it).filter(pk=picture.pk)])
    picture.delete()
