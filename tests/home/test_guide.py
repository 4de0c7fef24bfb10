import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from campaign.home import guide

FOLDER = Path(guide.__file__).parent


def labels(reader, language):
    return re.findall(r"\*\*(.+?)\*\*", (FOLDER / f"{reader}.{language}.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("reader", ["gm", "player"])
def test_the_guide_names_only_controls_that_the_site_has_and_the_same_ones_in_both_languages(reader):
    with (FOLDER.parents[1] / "locale/he/LC_MESSAGES/django.po").open("rb") as file:
        pairs = {(message.id, message.string) for message in read_po(file)}
    named = list(zip(labels(reader, "en"), labels(reader, "he"), strict=True))
    assert named
    assert [pair for pair in named if pair not in pairs] == []


@pytest.mark.parametrize(("address", "reader"), [("/guide/", "gm"), ("/guide/players/", "player")])
@pytest.mark.parametrize("language", ["en", "he"])
def test_anyone_reads_the_guide_in_their_language_with_its_pictures(client, address, reader, language):
    page = client.get(address, headers={"Accept-Language": language}).text
    assert f"<strong>{labels(reader, language)[0]}</strong>" in page
    pictures = re.findall(rf'<img src="([^"]+\.{language}\.[^"]+)"', page)
    assert {client.get(it).headers["Content-Type"] for it in pictures} == {"image/png"}
