import pytest

from campaign.table.models import Throw
from campaign.table.services import throws
from rules import parse_throw
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, text
from tests.table.calls import call


def test_a_throw_has_faces_and_a_total_and_no_verdict(table):
    thrown = api_as(table.player).post(table.api("throws/"), {"dice": "2ק6+3"}).json()
    assert (thrown["dice"], len(thrown["faces"]), thrown["character_name"]) == ("2d6+3", 2, "Kariol")
    assert thrown["total"] == sum(thrown["faces"]) + 3
    assert "success" not in thrown
    for path in ("table/", "table/rolls/"):
        page = pages_as(table.other_player).get(table.page(path))
        assert f"Kariol · 2d6+3 {thrown['faces'][0]} {thrown['faces'][1]} {thrown['total']}" in text(page)
        assert b"data-verdict" not in page.content


def test_a_private_throw_is_for_the_gm_and_its_thrower_until_the_gm_shows_it(table):
    def seen_by():
        members = {"gm": table.gm, "player": table.player, "other": table.other_player}
        return [who for who, it in members.items() if "1d7+1" in text(pages_as(it).get(table.page("table/")))]

    sent = {"throw": "d7+1", "private": "yes", "character": table.kariol.pk}
    assert "1d7+1" in text(pages_as(table.player).post(table.page("table/throws/"), sent, follow=True))
    assert seen_by() == ["gm", "player"]
    url = table.api(f"throws/{Throw.objects.get().pk}/")
    assert api_as(table.other_player).get(url).status_code == 404
    assert api_as(table.player).patch(url, {"private": False}).status_code == 403
    assert api_as(table.gm).patch(url, {"total": 1}).status_code == 400
    pages_as(table.gm).post(table.page(f"table/throws/{Throw.objects.get().pk}/show/"))
    assert seen_by() == ["gm", "player", "other"]


def test_nobody_throws_as_another_players_character(table):
    sent = {"dice": "d6", "character": table.noa.pk}
    assert api_as(table.player).post(table.api("throws/"), sent).status_code == 400


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type the dice"),
        ("2d6+", "nothing after it"),
        ("4d6kh3", "kh3"),
        ("d6" + "+1" * 10, "at most 10"),
    ],
)
def test_a_mistyped_throw_names_its_cause_and_logs_nothing(table, typed, cause):
    page = pages_as(table.player).post(table.page("table/throws/"), {"throw": typed}, headers=HTMX)
    answer = api_as(table.player).post(table.api("throws/"), {"dice": typed})
    assert (page.status_code, answer.status_code) == (400, 400)
    assert cause in page.content.decode()
    assert cause in answer.content.decode()
    assert not Throw.objects.exists()


def test_the_log_pages_throws_among_rolls_and_loses_none(table):
    for number in range(60):
        throws.throw(table.gm, parse_throw("d6"), name=f"<{number}>")
        if number == 5:
            api_as(table.gm).post(
                table.api(f"roll-calls/{call(table)}/rolls/"), {"character": table.kariol.pk}
            )
    gm = pages_as(table.gm)
    pages = [gm.get(table.page("table/rolls/"), {"page": page}).context["rolls"] for page in (1, 2)]
    told = [it.character_name or it.name for page in pages for it in page]
    names = [f"<{number}>" for number in reversed(range(60))]
    assert told == [*names[:54], "Kariol", *names[54:]]
    assert len(gm.get(table.page("table/rolls/"), {"character": table.kariol.pk}).context["rolls"]) == 1


def test_a_hebrew_throw_is_marked_to_read_from_the_right_and_reads_back(table):
    throws.throw(table.gm, parse_throw("2d6+3"))
    page = pages_as(table.player, accept_language="he").get(table.page("table/"))
    assert '<bdi dir="rtl">2ק6\u200f+3</bdi>' in page.content.decode()
    assert parse_throw("2ק6\u200f+3") == parse_throw("2d6+3")
