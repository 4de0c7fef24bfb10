"""Reading a text without drawing it: its links, and its words."""

import re
from hashlib import sha256

from campaign.core.markdown.comments import public
from campaign.core.text import fold

LINK = re.compile(r"!?\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
# A star in "2*3" multiplies.
TIMES = re.compile(r"(?<=[0-9A-Za-z)])\*(?=[0-9])|(?<=[0-9])\*(?=[A-Za-z(])")
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_HALF_A_LINK = re.compile(r"!?\[\[[^\[\]\n]{0,402}\]?\Z")
_HEADING = re.compile(r"(?<=\S)#.*")
_UNLINKABLE = re.compile(r"[\[\]|]")
_WEB_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\(([^()\s]{0,500})\)")
_LINE_MARKS = re.compile(r"^[ \t]*+(?:>[ \t]?)*+(?:#{1,6} |\[![\w-]++\][+-]? ?)?", re.MULTILINE)
_RULE = re.compile(r"^(?=[^\n]*?--)[-:| \t]++$\n?", re.MULTILINE)
_MARKS = re.compile(
    rf"({TIMES.pattern}|(?<!\S)\*(?!\S))|\\([!-/:-@\[-`{{-~])|\*++|~~|==|`++|(?<!\w)_++|(?<!_)_++(?!\w)"
)


def linkable(name: str) -> str:
    """A name as it can stand between the brackets."""
    return " ".join(_UNLINKABLE.sub(" ", name).split())


def page_name(target: str) -> str:
    """`[[Mill#Cellar]]` leads to Mill."""
    return _HEADING.sub("", linkable(target))


def link_key(name: str) -> str:
    """What a link and the name that it leads to have in common."""
    return fold(page_name(name))[:200]


def link_keys(text: str) -> set[str]:
    return {link_key(it[1]) for it in LINK.finditer(text)} - {""}


def as_worded(text: str) -> str:
    """For a player who gets the source: in `[[The thief|a man]]` the name may be the secret."""
    return LINK.sub(lambda it: f"[[{words}]]" if (words := (it[2] or "").strip()) else it[0], text)


def start_of(text: str, length: int) -> str:
    """Never half a link, which would be drawn as it was typed."""
    return _HALF_A_LINK.sub("", text[:length]) if len(text) > length else text


def fingerprint(text: str) -> str:
    """Tells a link in this text from one of the same name in another."""
    return sha256(public(text).strip().encode(errors="replace")).hexdigest()[:16]


def unmarked(text: str) -> str:
    """Its words, line by line, without the marks that format them. Comments stay."""
    text = LINK.sub(lambda it: it[2] or it[1], text)
    text = _WEB_LINK.sub(r"\1 (\2)", BREAK.sub(" ", text))
    return _MARKS.sub(lambda it: it[1] or it[2] or "", _LINE_MARKS.sub("", _RULE.sub("", text)))


def plain_text(text: str) -> str:
    """For where nothing is drawn: a chat, or a line in a list."""
    return unmarked(public(text))
