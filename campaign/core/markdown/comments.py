"""What a writer keeps to themselves: `%% comments %%`, `<!-- comments -->` and front matter.

No parser decides this, so no formatting around a comment can bring it out. One that is not closed runs to the
end, since a text may be saved, or cut short, in the middle of one.
"""

import re

_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCED = re.compile(
    r"[\s\ufeff\u200e\u200f]*+---[ \t\r]*+\n(.*?)(^(?:---|\.\.\.)[ \t\r]*+$|\Z)", re.DOTALL | re.MULTILINE
)
_PROPERTY = re.compile(r"^[^:\n]++:", re.MULTILINE)
_FIRST_PROPERTY = re.compile(r"\s*+[\w-]++:")


def _front_matter(text: str) -> str:
    """Prose between two rules is none."""
    block = _FENCED.match(text)
    if block and (_PROPERTY.search(block[1]) if block[2] else _FIRST_PROPERTY.match(block[1])):
        return block[0]
    return ""


def comments(text: str) -> list[str]:
    front = _front_matter(text)
    return [front.strip()] * bool(front) + _COMMENT.findall(text[len(front) :])


def public(text: str) -> str:
    """Without them, and with no gap where one was."""
    front = _front_matter(text)
    pieces = _COMMENT.split(text[len(front) :])
    if not front and len(pieces) == 1:
        return text
    kept, gap = [], ""
    for piece in pieces:
        words = piece.strip()
        before = piece[: len(piece) - len(piece.lstrip())]
        gap = max(before, gap, key=lambda it: (it.count("\n"), bool(it)))
        if words:
            kept += [gap, words]
            gap = piece[len(piece.rstrip()) :]
    return "".join(kept[1:])
