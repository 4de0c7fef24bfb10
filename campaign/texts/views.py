from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.core.markdown.source import linkable
from campaign.texts import kinds, links, search, versions


@for_members
def search_page(request: HttpRequest, member: Member) -> HttpResponse:
    only, page = request.GET.get("kind", ""), search.page_number(request.GET.get("page", ""))
    groups = search.find(member, request.GET.get("q", ""), only, page)
    context = {"groups": groups, "only": only, "earlier": page - 1, "later": page + 1}
    return render(request, "texts/search.html", context)


@for_members
def suggestions(request: HttpRequest, member: Member) -> HttpResponse:
    found = links.suggest(member, request.GET.get("q", ""))
    return render(request, "texts/suggestions.html", {"found": [(it, linkable(it.name)) for it in found]})


@for_gms
def peek(request: HttpRequest, member: Member, ref: str) -> HttpResponse:
    """What a link leads to, to read over the table."""
    target = kinds.target(member, ref)
    texts = target.of.texts
    fields = [it for it in target.of.fields if not it.endswith("_en")]
    context = {
        "target": target,
        "texts": [
            (
                target.of.label_of(it),
                getattr(target.row, f"shown_{it}", getattr(target.row, it)),
                it in texts.secret,
            )
            for it in fields
        ],
        "card": texts.card,
        "sources": links.to(target),
        **(texts.card_context(member, target.row) if texts.card_context else {}),
    }
    return render(request, "texts/peek.html", context)


@for_members
def list_versions(request: HttpRequest, member: Member, ref: str) -> HttpResponse:
    target = kinds.target(member, ref)
    kept = list(versions.of(target))
    fields = [
        (target.of.label_of(it), getattr(target.row, it), own)
        for it in target.of.fields
        if (own := [version for version in kept if version.field == it])
    ]
    context = {"target": target, "fields": fields, "kept": versions.KEPT, "sources": links.to(target)}
    return render(request, "texts/versions.html", context)


@for_members
@require_POST
def restore(request: HttpRequest, member: Member, version_id: int) -> HttpResponse:
    target = versions.restore(member, version_id)
    messages.success(request, _("The text is restored. The one that it replaced is among its versions."))
    return redirect(target.url)
