import secrets

from django import template
from django.utils.safestring import SafeString

from campaign.core.formats import escaped
from campaign.core.templatetags.remembering import remember
from campaign.idempotency import FIELD
from campaign.live.pieces import is_refresh

register = template.Library()
# Nobody's text can hold this, since a page escapes it.
_LATER = SafeString("<!--form keys-->")


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> str:
    """What every POST form carries. The page's script sends keys of its own, so its refreshes have none."""
    if context.get("remembered"):
        return _LATER
    if (request := context.get("request")) and is_refresh(request):
        return ""
    token = escaped(str(context.get("csrf_token", "")))
    return SafeString(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{token}">'
        f'<input type="hidden" name="{FIELD}" value="{secrets.token_hex(16)}">'
    )


@register.simple_tag(takes_context=True)
def remember_forms(context: template.Context, name: str, **values: object) -> SafeString:
    """As `remember`, for a template with forms, whose keys differ each time."""
    first, *rest = remember(name, **values).split(_LATER)
    return SafeString(first + "".join(form_keys(context) + it for it in rest))


# The admin's templates are Django's, and know only this name.
register.simple_tag(form_keys, takes_context=True, name="csrf_token")
