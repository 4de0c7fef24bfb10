import re
from functools import partial
from html import escape
from pathlib import Path

import pytest

from campaign.adventures.services import add_scene, create_adventure
from campaign.core.markdown import plain_text, public, render
from campaign.table.services.fights import set_stage
from tests.conftest import pages_as
from tests.core.markdown_texts import COSTLY, ORDINARY, PROSE
from tests.counting import calls, peak_memory

EXAMPLES = Path(__file__).parent.parent / "examples"
AS_TYPED = "shown as it was typed"


def cut(text, length):
    return text if len(text) <= length else text[: length // 2] + text[-length // 2 :]


@pytest.mark.parametrize("kind", ORDINARY)
def test_an_ordinary_text_is_formatted_however_long(kind):
    assert AS_TYPED not in render(ORDINARY[kind])


@pytest.mark.parametrize("text", ["> " * 30 + "<b>deep</b>", COSTLY["wide tables with short rows"]], ids=len)
def test_a_costly_text_is_shown_whole_as_it_was_typed(text):
    html = render(text)
    assert AS_TYPED in html
    assert escape(text) in html


@pytest.mark.parametrize("length", [20_000, 2000, pytest.param(6000, marks=pytest.mark.slow)])
def test_no_text_makes_a_page_cost_five_times_what_prose_does(table, length):
    """A text's own cost is added to that of the lightest page that shows one."""
    prose = cut(PROSE, length)
    set_stage(table.gm, {"shown_text": prose})
    view = partial(pages_as(table.player).get, table.page("table/"))
    assert b"wet moss" in view().content
    page_calls = calls(view)
    for kind, whole in COSTLY.items():
        text = cut(whole, length)
        assert len(render(text).encode()) <= 5 * max(len(text.encode()), length), kind
        assert calls(partial(render, text)) <= 4 * page_calls, kind
        assert peak_memory(partial(render, text)) <= 3_000_000, kind


def test_the_texts_of_a_page_share_what_it_may_cost(table):
    client, spent = pages_as(table.gm), []
    for text in (cut(PROSE, 1000), cut(COSTLY["emphasis"], 1000)):
        assert AS_TYPED not in render(text)
        adventure = create_adventure(table.gm)
        for _scene in range(12):
            add_scene(table.gm, adventure, read_aloud=text, gm_notes=text)
        view = partial(client.get, f"{adventure.get_absolute_url()}print/")
        assert view().status_code == 200
        spent.append(calls(view))
    assert spent[1] <= 5 * spent[0]


def test_a_note_from_obsidian_or_docs_comes_out_right():
    html = render((EXAMPLES / "pasted-note.md").read_text())
    for gone in ("session3", "thief", "lies", "!", "<img", "<pre", "•", "style=", "[ ]"):
        assert gone not in html
    for drawn in (
        "2*3 or 4*5, and d6_a_b",
        "Flour<br />\nand mice",
        "<s>Gold</s>",
        "<mark>a key</mark>",
        ">On the door</p>",
        "☐</span> Ask about the well",
        ">the miller</a>",
        '<a href="https://example.invalid/map.png">map</a>',
        "<li>From Docs two</li>",
        '<p dir="ltr">An indented paragraph from Docs, with <strong>bold</strong>.</p>',
        'class="to-center"',
    ):
        assert drawn in html
    assert "<sup>1</sup><p" in render("A ring[^1]\n\n[^1]: Cursed")


def test_a_block_runs_the_way_of_most_of_its_letters():
    html = render((EXAMPLES / "mixed-direction.md").read_text())
    assert re.findall(r'<(?:p|ul) dir="(\w+)"', html) == ["rtl"] * 5
    assert '<bdi dir="ltr">-2</bdi>' in html
    assert render("בורין opens the door").startswith('<p dir="ltr">')


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a %% x %% b", "a b"),
        ("a\n\n%% x\n\nx %%\n<!-- x -->\n\nb", "a\n\nb"),
        ("- a %% x %%\n\t- b", "- a\n\t- b"),
        ("a\n%% still being typed", "a"),
        ("\ufeff---\r\nkey: x\r\n---\r\na", "a"),
        ("---\ntags: [cut sho", ""),
        ("---\nProse between rules\n---", "---\nProse between rules\n---"),
        ("`a %% x %%` [[b|%% x %%c]]", "`a ` [[b|c]]"),
    ],
)
def test_comments_leave_no_gap(text, left):
    assert public(text) == left


def test_plain_text_has_the_words_without_the_marks():
    assert plain_text("# **A** [[b|c]] %% x %%\n> ==2*3== _d_ e_f") == "A c\n2*3 d e_f"
