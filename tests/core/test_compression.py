import gzip

import pytest

from campaign.campaigns.models import PLAYER
from campaign.campaigns.services import invite
from tests.conftest import api_as, pages_as


def test_a_page_is_compressed_and_padded_at_random(table):
    client = pages_as(table.gm, accept_encoding="gzip")
    assert b"Kariol" in gzip.decompress(client.get(table.page()).content)
    answers = [client.get(table.api("characters/")).content for _ in range(8)]
    assert len(set(map(gzip.decompress, answers))) == 1 < len(set(map(len, answers)))


def test_an_answer_with_a_credential_is_not_compressed(table):
    code, client = invite(table.gm, PLAYER).code, api_as(table.gm, accept_encoding="gzip")
    for url in (table.page("members/"), table.api("invites/")):
        assert code.encode() in client.get(url).content
    made = pages_as(table.gm, accept_encoding="gzip").post("/account/tokens/", {"name": "Bot"})
    assert b"Bot" in made.content


@pytest.mark.parametrize("path", ["events/", "export/"])
def test_streams_and_downloads_are_left_alone(table, path):
    answer = pages_as(table.gm, accept_encoding="gzip").get(table.api(path))
    assert (answer.status_code, answer.get("Content-Encoding")) == (200, None)
