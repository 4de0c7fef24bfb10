"""The guide for GMs and players: Markdown beside this file, which also reads well in the repository."""

from functools import cache
from pathlib import Path, PurePosixPath

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from markdown_it import MarkdownIt

from campaign.core.policies import public

_PARSER = MarkdownIt("commonmark", {"html": False})


@cache
def _text(reader: str, language: str) -> SafeString:
    tokens = _PARSER.parse((Path(__file__).parent / f"{reader}.{language}.md").read_text(encoding="utf-8"))
    for image in (child for token in tokens for child in token.children or () if child.type == "image"):
        image.attrSet("src", static(f"guide/{PurePosixPath(str(image.attrs['src'])).name}"))
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))


@public
def guide(request: HttpRequest, reader: str) -> HttpResponse:
    return render(request, "home/guide.html", {"reader": reader, "text": _text(reader, get_language())})
