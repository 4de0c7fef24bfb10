"""Drawing a text. Raw HTML stays text, and nothing is loaded from anywhere.

A few characters can ask for thousands of table cells, or send the parser through the text again and again.
So the parser is metered, and a text that would cost too much is shown as it was typed.
"""

import re
from dataclasses import dataclass
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from campaign.core.markdown.comments import public
from campaign.core.markdown.direction import draw_text, set_directions
from campaign.core.markdown.source import LINK, as_worded, fingerprint
from campaign.core.markdown.syntax import notes_plugin, with_bullets

MAX_DEPTH = 20
MAX_GROWTH = 5
# A shorter text may grow as much as one of this length, so that a small, dense table is drawn.
_SHORT = 2000

# Work is counted in steps. Ten characters of plain prose take about one, and a whole page about 25,000.
_PAGE_STEPS, _TEXT_STEPS, _STEPS_A_CHARACTER = 20_000, 700, 0.3
_LINE, _TOKEN, _TRY, _LINK = 7, 4, 2, 20
# What the parser does unmetered, in a loop of its own, is paid for beforehand.
_MARKS = {"\n": 14, "|": 4, "*": 7, "_": 7, "`": 2, "[": 20, "<": 20, "\\": 4, "&": 6, "-": 1, "~": 6, "=": 6}
_ADDRESS = re.compile(r"\][(:]\s*+(?=(<[^<>\n]*+|\S*+))|<(?=([^<>\s]*+))")


class _TooCostlyError(Exception):
    pass


@dataclass
class Budget:
    """One for all the texts of a page. Each brings steps of its own, and may draw on the page's."""

    steps: float = _PAGE_STEPS

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise _TooCostlyError
        self.steps -= steps


def _meter_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A rule that matches nothing. The parser tries it first on every line, a table's rows included."""
    if state.level >= MAX_DEPTH:
        raise _TooCostlyError
    steps = _LINE + _TOKEN * (len(state.tokens) - state.env["tokens"])
    state.env["tokens"] = len(state.tokens)
    if not silent and state.src.startswith(">", state.bMarks[line] + state.tShift[line]):
        # A quotation reads ahead as far as the next empty line, however soon it ends.
        steps += _LINE * (next((it for it in range(line, end) if state.isEmpty(it)), end) - line)
    state.env["budget"].spend(steps)
    return False


def _meter_mark(state: StateInline, silent: bool) -> bool:
    state.env["budget"].spend(_TRY)
    return False


# Past `maxNesting` the parser drops text without a word, so the meter must stop it first.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": MAX_DEPTH + 2})
_PARSER.use(notes_plugin).add_render_rule("text", draw_text)
_PARSER.block.ruler.before(
    "table", "meter", _meter_line, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
_PARSER.inline.ruler.before("text", "meter", _meter_mark)


def _formatted(text: str, budget: Budget) -> str:
    env = {"budget": budget, "tokens": 0, "fingerprint": fingerprint(text) if "[[" in text else ""}
    text = with_bullets(text)
    # A link by name is read in one go.
    steps = sum(text.count(mark) * each for mark, each in _MARKS.items())
    steps -= (2 * _MARKS["["] - _LINK) * len(LINK.findall(text))
    for address in _ADDRESS.finditer(text):
        if steps > budget.steps:
            break
        steps += 2 * len((address[1] or address[2] or "").encode())
    budget.spend(steps)
    tokens = _PARSER.parse(text, env)

    room = MAX_GROWTH * max(len(text.encode()), _SHORT)
    # Each citation of a reference writes its whole address out again.
    links = (child for token in tokens for child in token.children or () if child.attrs)
    if sum(len(str(value)) for link in links for value in link.attrs.values()) > room:
        raise _TooCostlyError
    for token in tokens:
        # A column's alignment would be an inline style, which the site's policy forbids.
        if side := str(token.attrs.pop("style", "")).removeprefix("text-align:"):
            token.attrSet("class", f"to-{side}")
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    set_directions(tokens)
    html: str = _PARSER.renderer.render(tokens, _PARSER.options, env)
    if len(html.encode()) > room:
        raise _TooCostlyError
    return html


def render(text: str, budget: Budget | None = None) -> SafeString:
    """Comments are drawn for nobody."""
    text, budget = public(text), budget or Budget()
    budget.steps = min(budget.steps, _PAGE_STEPS) + _TEXT_STEPS + _STEPS_A_CHARACTER * len(text)
    try:
        return SafeString(_formatted(text, budget))
    except _TooCostlyError:
        return format_html(
            '<p class="muted">{}</p><p class="prose" dir="auto">{}</p>',
            _("This text has too much formatting, so it is shown as it was typed."),
            SafeString(escape(as_worded(text), quote=False)),
        )
