import secrets

from django import template
from django.utils.html import format_html

from campaign.idempotency import FIELD
from campaign.live.pieces import is_refresh

register = template.Library()


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> str:
    """What every POST form carries. The page's script sends keys of its own, so its refreshes have none."""
    if (request := context.get("request")) and is_refresh(request):
        return ""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        context.get("csrf_token", ""),
        FIELD,
        secrets.token_hex(16),
    )


# The admin's templates are Django's, and know only this name.
register.simple_tag(form_keys, takes_context=True, name="csrf_token")
