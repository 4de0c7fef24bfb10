"""What a GM hands to the group: an invitation's link, and its QR code."""

from io import BytesIO

import segno
from django.http import HttpRequest

from campaign.campaigns.models import Invite
from campaign.core.compression import keep_uncompressed
from campaign.core.pages import full_link
from campaign.hosting.network import for_other_devices


def invite_link(request: HttpRequest, invite: Invite) -> str:
    keep_uncompressed(request)
    return for_other_devices(full_link(request, invite.get_absolute_url()))


def qr_code(link: str) -> bytes:
    """As SVG, black on white in every theme, which is what cameras read best."""
    picture = BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()
