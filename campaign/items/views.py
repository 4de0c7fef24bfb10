from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.catalogues.entries import copy_for, require_own, uses
from campaign.core.pages import PAGE_SIZE, page, posted
from campaign.core.search import matching
from campaign.items import access, services
from campaign.items.forms import ItemForm


@for_gms
def item_list(request: HttpRequest, member: Member) -> HttpResponse:
    found = Paginator(matching(access.items(member), request.GET.get("q", "")), PAGE_SIZE)
    return page(request, "items/list.html", {"entries": found.get_page(request.GET.get("page"))})


@for_gms
def edit_item(request: HttpRequest, member: Member, item_id: int | None = None) -> HttpResponse:
    item = None if item_id is None else get_object_or_404(access.items(member), pk=item_id)
    if item:
        require_own(member, item)
    form = ItemForm(posted(request), member.campaign, item)
    if not form.is_valid():
        context = {"form": form, "item": item, "used_in": item and uses(item)}
        return render(request, "items/edit.html", context)
    if item:
        services.change_item(member, item, form.changes)
    else:
        services.create_item(member, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("items", member.campaign_id)


@for_gms
@require_POST
def copy_item(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    return redirect(copy_for(member, get_object_or_404(access.items(member), pk=item_id)))


@for_gms
def delete_item(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.items(member), pk=item_id)
    require_own(member, item)
    if request.method != "POST":
        return render(request, "campaigns/delete_entry.html", {"entry": item, "used_in": uses(item)})
    services.delete_item(member, item)
    return redirect("items", member.campaign_id)
