"""A campaign or a sheet as a download, for pages and the API alike."""

import io
from dataclasses import asdict, replace
from tempfile import SpooledTemporaryFile

import msgspec
from django.http import FileResponse
from django.utils import timezone

from campaign.campaign_files import shapes
from campaign.campaign_files.exporting import export_campaign
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters import access, sheets
from campaign.core.fields import TEXT_LENGTH
from campaign.core.files import attachment

JSON = "application/json"


def download_campaign(member: Member) -> FileResponse:
    require_gm(member)
    content = SpooledTemporaryFile(5_000_000)  # noqa: SIM115  The response closes it.
    export_campaign(member.campaign_id, content)
    return attachment(content, [member.campaign, timezone.localdate()], "json", JSON)


def download_sheet(member: Member, character_id: int) -> FileResponse:
    """All that its viewer knows, and so no more."""
    inner = ("id", "campaign", "player", "source_id", "picture_id", "item", "singles")
    [sheet] = sheets.sheets_of(member, [access.character(member, character_id)], TEXT_LENGTH)
    rows = [it if it.item else sheets.as_worded_item(it) for it in sheets.one_by_one(sheet.inventory)]

    def known(fields: list[tuple[str, object]]) -> dict[str, object]:
        return {name: it for name, it in fields if name not in inner and it is not None}

    document = {
        "format": "melestra-sheet",
        "version": shapes.VERSION,
        "exported_at": timezone.now(),
        "campaign": sheet.campaign.name,
        "sheet": asdict(replace(sheet, inventory=rows), dict_factory=known),
    }
    content = io.BytesIO(msgspec.json.format(msgspec.json.encode(document)) + b"\n")
    return attachment(content, [sheet.name, timezone.localdate()], "json", JSON)
