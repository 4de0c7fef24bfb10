"""The GM's Markdown. Raw HTML stays text, and nothing is loaded from anywhere."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")


def render(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        # A column's alignment would be an inline style, which the site's policy forbids.
        token.attrs.pop("style", None)
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        if token.nesting == 1 and token.level == 0:
            token.attrSet("dir", "auto")
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))
