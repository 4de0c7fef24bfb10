"""A block runs the way that most of its letters do, whichever comes first."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

_RIGHT = re.compile(r"[א-ת\u0620-\u064a]+")
# The "d" of dice belongs to no language.
_LEFT = re.compile(r"(?!d[0-9])[A-Za-zÀ-ɏͰ-ԯ]+")
# Not the end of a throw, as in "2d6 +3".
_SIGNED = re.compile(r"(?<![^\s(])(?<![0-9] )[-+−][0-9]++(?!\w)")


def lean_of(words: str) -> int:
    """Above zero, they run right to left."""
    return len("".join(_RIGHT.findall(words))) - len("".join(_LEFT.findall(words)))


def set_directions(tokens: Sequence[Token]) -> None:
    """Of outer blocks and of paragraphs. A list or a table runs one way as a whole."""
    opened: list[tuple[Token, int]] = []
    total = 0
    for token in tokens:
        if token.nesting > 0:
            opened.append((token, total))
        elif token.nesting < 0:
            block, before = opened.pop()
            if not opened or (block.tag == "p" and total != before):
                block.attrSet("dir", "auto" if total == before else "rtl" if total > before else "ltr")
        elif token.children:
            lean = lean_of(" ".join(it.content for it in token.children))
            total += lean
            for child in token.children if lean > 0 else ():
                child.meta["rtl"] = True


def draw_text(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    """Among Hebrew words, a number keeps its sign on its left."""
    text = escapeHtml(tokens[place].content)
    return _SIGNED.sub(r'<bdi dir="ltr">\g<0></bdi>', text) if tokens[place].meta.get("rtl") else text
