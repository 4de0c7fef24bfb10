"""Gives a drawn page's links their addresses: all together, and with no query in a template."""

import re
from html import escape, unescape
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaign.campaigns.models import Member
from campaign.core.markdown.source import link_key
from campaign.core.markdown.syntax import UNRESOLVED
from campaign.texts import kinds, links, versions

# Left by `{% about_text %}`. Like a link's mark, it cannot be typed, since what is typed is escaped.
_ABOUT = re.compile(r'<template data-about="([\w-]+)"></template>')


def _to_nothing(member: Member, name: str, label: str) -> str:
    """For a player, the words that they read are all that there is to it."""
    route = next(it.texts.new_route for it in kinds.by_model().values() if it.texts.new_route)
    query = urlencode({"name": unescape(name if member.is_gm else label)})
    address, title = reverse(route, args=[member.campaign_id]), escape(_("No such page yet. Make it"))
    return f'<a class="link missing" href="{address}?{query}" title="{title}">{label}</a>'


def _with_links(html: str, member: Member | None) -> str:
    if not member:
        return UNRESOLVED.sub(r"\3", html)
    keys = {name: link_key(unescape(name)) for name, _mark, _label in UNRESOLVED.findall(html)}
    led = links.resolve(member, {(keys[it[1]], it[2]) for it in UNRESOLVED.finditer(html)})
    addresses: dict[kinds.Place, str] = {}
    for target in {it.place: it for it in led.values()}.values():
        addresses[target.place] = f'href="{escape(target.url)}"'
        if member.is_gm:
            addresses[target.place] += (
                f' data-peek="{reverse("peek", args=[member.campaign_id, target.ref])}"'
            )

    def drawn(link: re.Match[str]) -> str:
        target = led.get((keys[link[1]], link[2]))
        if not target:
            return _to_nothing(member, link[1], link[3])
        return f'<a class="link" {addresses[target.place]}>{link[3]}</a>'

    return UNRESOLVED.sub(drawn, html)


def _about(member: Member, ref: str) -> str:
    try:
        target = kinds.target(member, ref, bare=True)
    except Http404:
        return ""
    context = {"target": target, "sources": links.to(target), "has_versions": versions.of(target).exists()}
    return render_to_string("texts/about.html", context)


class LinksMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse) and response.get("Content-Type", "").startswith("text/html")
        ):
            return response
        member = getattr(request, "member", None)
        if b"<a data-link=" in response.content:
            response.content = _with_links(response.text, member)
        if member and b"<template data-about=" in response.content:
            response.content = _ABOUT.sub(lambda it: _about(member, it[1]), response.text)
        return response
