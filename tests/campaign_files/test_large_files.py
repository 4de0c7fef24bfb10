"""A campaign that has grown large comes back, and a file past the limits is refused."""

import io
import json
import tracemalloc

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command

from campaign.campaign_files import parsing
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns.models import Campaign
from campaign.core.fields import TEXT_LENGTH
from campaign.core.files import MEGABYTE
from campaign.items.models import Item
from tests.campaign_files.played import exported
from tests.campaign_files.test_formats import FIRST
from tests.conftest import pages_as

LONGEST = "אבג " * (TEXT_LENGTH // 4)


def grown(member, items):
    Item.objects.bulk_create(
        Item(campaign=member.campaign, name=f"Ring {it}", description=LONGEST) for it in range(items)
    )
    return io.BytesIO(exported(member))


@pytest.mark.parametrize(
    ("prefix", "made"), [("", 302), pytest.param("/api/v1", 201, marks=pytest.mark.slow)]
)
@pytest.mark.slow
def test_an_export_of_over_50_mb_comes_back(table, prefix, made):
    file = grown(table.gm, 1550)
    assert len(file.getvalue()) > 50 * MEGABYTE
    assert pages_as(table.gm).post(f"{prefix}/import/", {"file": file}).status_code == made
    assert Campaign.objects.last().items.filter(description=LONGEST).count() == 1550
    assert table.gm.user.memberships.count() == 2


@pytest.mark.slow
def test_an_import_holds_only_a_part_of_its_file(table):
    file = grown(table.gm, 800)
    import_campaign(io.BytesIO(FIRST), table.gm.user)  # what is loaded once is not the file's
    tracemalloc.start()
    try:
        import_campaign(file, table.gm.user)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(file.getvalue()) * 2 / 3


@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS", 20), ("MAX_ROW_MEGABYTES", 0.001)])
def test_only_the_command_takes_a_file_past_the_limits(table, monkeypatch, tmp_path, limit, value):
    monkeypatch.setattr(parsing, limit, value)
    assert (
        "from the command line"
        in pages_as(table.gm).post("/api/v1/import/", {"file": io.BytesIO(FIRST)}).text
    )
    assert table.gm.user.memberships.count() == 1
    (tmp_path / "cave.json").write_bytes(FIRST)
    call_command(
        "import_campaign", tmp_path / "cave.json", owner=table.gm.user.username, stdout=io.StringIO()
    )
    assert table.gm.user.memberships.count() == 2


def test_rows_are_counted_before_they_are_read(table, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_ROWS", 100)
    content = json.dumps(json.loads(FIRST) | {"history": [{}] * 100 + [0]}).encode()
    with pytest.raises(ValidationError, match="more than 100 rows"):
        import_campaign(io.BytesIO(content), table.gm.user)
