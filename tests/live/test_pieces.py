"""A page that refreshes itself is sent only what changed, and what it puts together is the whole page."""

import random
import re

import pytest
from django.db import connection

import rules
from campaign.characters.services import change_character, create_character, delete_character
from campaign.live import pieces
from campaign.table.roster import Roster
from campaign.table.services import combatants, fights, throws
from tests.conftest import api_as, pages_as
from tests.live.test_who_is_told import stream_of
from tests.table.calls import call, roll


def put_together(had, answer):
    return [piece for it in answer for piece in (had[slice(*it)] if isinstance(it[0], int) else [it])]


def named(had):
    return "".join(name for name, _markup in had) or "-"


@pytest.mark.parametrize("rows", [0, 40, 3000])
def test_any_two_pages_are_bridged_by_few_pieces(rows):
    chance, had = random.Random(rows), []
    lines = [f"<li>שורה {chance.randrange(rows)}</li>" for _ in range(rows)]
    for _change in range(20):
        at = chance.randrange(len(lines) + 1)
        lines[at : at + chance.randrange(3)] = chance.choices(["<li>", "<form>", f"<li>{at}"], k=2)
        answer = pieces.changes("".join(lines).encode(), named(had))
        assert not had or sum(isinstance(it[0], str) for it in answer) <= 20
        had = put_together(had, answer)
        assert "".join(markup for _name, markup in had) == "".join(lines)
        assert len(had) <= pieces.USUAL_MOST + 1


def element(html, name):
    start = re.search(rf'<(\w+) [^>]*\bid="{name}"', html)
    depth = 0
    for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
        if not (depth := depth + (-1 if tag[1] else 1)):
            return html[start.start() : tag.end()]
    raise AssertionError(f"{name} is not closed.")


class OpenPage:
    """Does as the page's scripts do."""

    def __init__(self, member, url):
        self.member, self.pages, self.url, self.had = member, pages_as(member), url, []
        self.stream, self.html = stream_of(member), self.fresh()

    def ask(self, has, about=""):
        return self.pages.get(
            self.url, headers={"X-Page-Form": "1", "X-Page-Has": has, "X-Page-About": about}
        )

    def fresh(self):
        answer = self.ask(named(self.had))
        self.sent, self.had = len(answer.content), put_together(self.had, answer.json())
        return "".join(markup for _name, markup in self.had)

    def overhear(self, execute, sql, params, *others):
        if "pg_notify" in sql:
            self.stream.hear(set(params[1].split()[1:]))
        return execute(sql, params, *others)

    def follow(self):
        """What the news was about, having checked that the page ends up true."""
        heard = "".join(re.findall("data: (.*)", self.stream.take().decode()))
        before, self.html = self.html, self.fresh()
        topics = " ".join(it for it in heard.split() if it != "log" or self.member.is_gm)
        if topics and heard != "changed":
            drawn = "".join(markup for _name, markup in self.ask("-", topics).json())
            assert "<main" not in drawn
            while first := re.search(r'<\w+ [^>]*\bid="([^"]+)"', drawn):
                part = element(drawn, first[1])
                before, drawn = before.replace(element(before, first[1]), part), drawn.replace(part, "")
        if heard != "changed":
            assert before == self.html
        return heard


def test_a_sheet_redraws_only_what_the_news_is_about(table):
    gm, kariol, noa = table.gm, table.kariol, table.noa
    second = create_character(gm, name="Tamar", player=table.player, dexterity=7, skills={"athletics": 3})
    sheet = OpenPage(table.player, kariol.get_absolute_url())
    assert "csrfmiddlewaretoken" not in sheet.html

    def after(action, *arguments, **options):
        with connection.execute_wrapper(sheet.overhear):
            made = action(*arguments, **options)
        return sheet.follow(), made

    assert after(change_character, gm, kariol, {"exhaustion": "light"})[0] == "changed"
    assert sheet.sent < len(sheet.html) / 4
    heard, called = after(call, table, kariol, second, noa)
    assert heard == "calls"
    assert f'id="lines-{called}-{second.pk}"' in sheet.html
    assert after(roll, table, table.other_player, called, noa)[0] == "log"
    assert after(roll, table, gm, called, second)[0] == "answer log"
    assert after(api_as(gm).delete, table.api(f"roll-calls/{called}/"))[0] == "calls"
    assert after(throws.throw, gm, rules.parse_throw("2d6"))[0] == "log"
    assert after(throws.throw, gm, rules.parse_throw("2d6"), kariol)[0] == "changed"

    assert after(roll, table, table.player, after(call, table)[1], kariol)[0] == "answer log"
    for text in ("The moss heaves.", ""):
        assert after(api_as(gm).patch, table.api("table/"), {"shown_text": text})[0] == "shown"

    fight = after(fights.start, gm)[1]
    assert after(fights.reinforce, gm, fight, {"tier": "routine", "revealed": True})[0] == "fight"
    for _turn in (kariol, noa):
        assert after(combatants.pass_turn, gm, fight)[0] == "fight"
    after(change_character, gm, noa, {"name": "Naomi"})
    assert "Naomi" in sheet.html
    assert after(change_character, gm, noa, {"notes": "Mine"})[0] == ""
    stranger = create_character(gm, name="Ovadia")
    row = Roster(fight, gm.campaign).rows[-1].id
    combatants.change(gm, fight, row, {"seen": True})
    after(fights.change, gm, fight, {"turn": row})
    assert after(change_character, gm, stranger, {"name": "Amos"})[0] == "fight"
    assert after(delete_character, gm, stranger)[0] == "fight"
    assert after(fights.change, gm, fight, {"round": 2, "outside": {"party_penalty": 2}})[0] == "changed"


def test_a_roll_redraws_only_the_calls_and_the_log_of_the_gms_screen(table):
    fights.start(table.gm)
    screen = OpenPage(table.gm, table.page("table/"))
    with connection.execute_wrapper(screen.overhear):
        called = call(table)
        assert screen.follow() == "calls"
        roll(table, table.player, called, table.kariol)
        assert screen.follow() == "calls log"
        api_as(table.player).patch(table.api(f"characters/{table.kariol.pk}/"), {"exhaustion": "light"})
        assert screen.follow() == "changed"
