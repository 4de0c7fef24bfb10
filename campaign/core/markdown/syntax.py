"""What Obsidian and Google Docs write, beyond CommonMark."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from campaign.core.markdown.source import BREAK, LINK, TIMES, link_key, page_name

# A link as it is drawn, until `texts.middleware` gives it the address that its reader may know.
UNRESOLVED = re.compile(r'<a data-link="([^"]*)" data-in="(\w*)">([^<]*)</a>')
_BULLET = re.compile(r"([ \t]*+)([•●◦○▪■])[ \t]++")
_BULLET_DEPTH = {"◦": 1, "○": 1, "▪": 2, "■": 2}
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^\n]{1,500}?)(?<=\S)==")
_CALLOUT = re.compile(r"\[!([\w-]{1,30})\][+-]?[ \t]*+([^\n]*+)\n?")
_TASK = re.compile(r"\[([ xX])\] ")


def with_bullets(text: str) -> str:
    """A word processor's bullets as a list. A paragraph that it indents afterwards is no part of that."""
    if not _BULLET.search(text):
        return text
    lines, depth = [], -1
    for line in text.split("\n"):
        if bullet := _BULLET.match(line):
            depth = min(depth + 1, max(_BULLET_DEPTH.get(bullet[2], 0), bullet[1].count("\t")))
            line = f"{'  ' * depth}- {line[bullet.end() :]}"
        elif depth >= 0 and line.strip():
            line, depth = f"\n{line.lstrip()}", -1
        lines.append(line)
    return "\n".join(lines)


def _marks(state: StateInline, silent: bool) -> bool:
    pattern = {"[": LINK, "!": LINK, "*": TIMES, "<": BREAK, "=": _HIGHLIGHT}.get(state.src[state.pos])
    found = pattern and pattern.match(state.src, state.pos, state.posMax)
    if not found or (pattern is LINK and not link_key(found[1])):
        return False
    if silent:
        pass
    elif pattern is TIMES:
        state.pending += "*"
    elif pattern is BREAK:
        state.push("hardbreak", "br", 0)
    elif pattern is LINK:
        link = state.push("wikilink", "a", 0)
        link.info, link.content = page_name(found[1]), (found[2] or "").strip() or found[1].strip()
    else:
        end, (state.pos, state.posMax) = state.posMax, found.span(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = end
    state.pos = found.end()
    return True


def _blocks(state: StateCore) -> None:
    """Callouts and tasks, which are known by the start of their first paragraph."""
    tokens: list[Token] = []
    for token in state.tokens:
        outer = tokens[-2] if token.type == "inline" and len(tokens) > 1 else token
        if outer.type == "blockquote_open" and (callout := _CALLOUT.match(token.content)):
            outer.attrSet("class", "callout")
            title = Token("inline", "", 0, content=callout[2] or callout[1].capitalize(), children=[])
            opening = Token("paragraph_open", "p", 1, attrs={"class": "callout-title"}, block=True)
            tokens[-1:-1] = [opening, title, Token("paragraph_close", "p", -1, block=True)]
            token.content = token.content[callout.end() :]
        elif outer.type == "list_item_open" and (task := _TASK.match(token.content)):
            outer.attrSet("class", "task")
            tokens.append(Token("task", "span", 0, info=task[1].strip()))
            token.content = token.content[task.end() :]
        tokens.append(token)
    state.tokens = tokens


def _task(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    box, label = ("☑", _("Done")) if tokens[place].info else ("☐", _("Not done"))
    return f'<span role="img" aria-label="{escape(label)}">{box}</span> '


def _wikilink(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    link = tokens[place]
    return f'<a data-link="{escape(link.info)}" data-in="{env["fingerprint"]}">{escape(link.content)}</a>'


def _image(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    """A link to it, since loading it would tell its host who is reading."""
    image = tokens[place]
    address, label = str(image.attrs["src"]), escape(image.content or _("Picture"))
    return f'<a href="{escape(address)}">{label}</a>' if address.startswith("http") else label


def _footnote(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    """With no anchors: a page holds many texts, whose ids would clash."""
    token = tokens[place]
    if token.nesting < 0:
        return "</div>"
    mark = f"<sup>{escape(token.meta['label'])}</sup>"
    return f'<div class="footnote"{renderer.renderAttrs(token)}>{mark}' if token.nesting else mark


def notes_plugin(parser: MarkdownIt) -> None:
    # An indented paragraph is prose.
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.inline.ruler.after("text", "marks", _marks)
    parser.core.ruler.after("block", "blocks", _blocks)
    for name, rule in {"task": _task, "wikilink": _wikilink, "image": _image}.items():
        parser.add_render_rule(name, rule)
    for name in ("footnote_ref", "footnote_reference_open", "footnote_reference_close"):
        parser.add_render_rule(name, _footnote)
