from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign import live
from campaign.campaigns.access import for_gms, for_members, for_members_without_lock
from campaign.campaigns.models import Member
from campaign.core.files import MEGABYTE
from campaign.core.pages import changed, paginated
from campaign.pictures import access, quotas, services
from campaign.pictures.places import place_or_404
from campaign.pictures.serving import picture_response
from campaign.pictures.uses import loose, uses


@for_members
@require_safe
def picture(request: HttpRequest, member: Member, picture_id: int) -> HttpResponse:
    return picture_response(request, member, picture_id, request.GET.get("size", ""))


@for_members_without_lock
@require_POST
def add(request: HttpRequest, member: Member) -> HttpResponse:
    named, files = request.POST.get("on", ""), request.FILES.getlist("file")
    place_or_404(member, named)
    if not files:
        raise ValidationError(_("Choose a file."))
    member, pictures = services.take_in(member, files)
    place = place_or_404(member, named)
    for it in pictures:
        services.put_on(place, it)
    live.notify_gms(member.campaign_id)
    return changed(request, place.row.get_absolute_url())


@for_members
@require_POST
def move(request: HttpRequest, member: Member, picture_id: int, back: bool = False) -> HttpResponse:
    """Takes it off a row, or puts it back."""
    place = place_or_404(member, request.POST.get("on", ""))
    row = get_object_or_404(access.pictures(member), pk=picture_id)
    (services.put_back if back else services.take_off)(place, row)
    return changed(request, place.row.get_absolute_url())


@for_gms
@require_safe
def pictures(request: HttpRequest, member: Member) -> HttpResponse:
    rows = access.pictures(member)
    context = {
        "pictures": paginated(request, rows.order_by("-stored_bytes", "pk")),
        "loose": set(loose(rows).values_list("pk", flat=True)),
        "taken": quotas.stored_bytes(rows),
        "limit": settings.CAMPAIGN_PICTURES_MB * MEGABYTE,
    }
    return render(request, "pictures/list.html", context)


@for_gms
def delete(request: HttpRequest, member: Member, picture_id: int) -> HttpResponse:
    row = get_object_or_404(access.pictures(member), pk=picture_id)
    if request.method == "POST":
        services.delete_picture(member, row, even_in_use="in_use" in request.POST)
        return redirect("pictures", member.campaign_id)
    return render(request, "pictures/delete.html", {"picture": row, "uses": uses(row)})
