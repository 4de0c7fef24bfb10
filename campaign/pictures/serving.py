"""A picture's bytes as an answer, for pages and the API alike."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers

from campaign.campaigns.models import Member
from campaign.pictures import access
from campaign.pictures.models import Size


def picture_response(request: HttpRequest, member: Member, picture_id: int, size: str) -> HttpResponse:
    """A browser may keep the bytes, but must ask before each use, so what is hidden again stays hidden."""
    picture = get_object_or_404(access.pictures(member), pk=picture_id)
    size = size if size in Size.values else Size.FULL
    tag = f'"{picture.digest[:20]}-{size}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        rendition = get_object_or_404(picture.renditions, size=size)
        response = HttpResponse(rendition.content, rendition.media_type)
        extension = rendition.media_type.removeprefix("image/")
        response["Content-Disposition"] = f'inline; filename="{picture.pk}.{extension}"'
    response["ETag"] = tag
    response["Cross-Origin-Resource-Policy"] = "same-origin"
    patch_cache_control(response, private=True, no_cache=True)
    # Going Back skips the asking, but finds nothing that was kept under another sign-in.
    patch_vary_headers(response, ["Cookie", "Authorization"])
    return response
