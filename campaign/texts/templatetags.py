from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def text_ref(kind: str, row_id: int) -> str:
    return f"{kind}-{row_id}"


@register.simple_tag
def about_text(kind: str, row_id: int) -> SafeString:
    """What links to a row, and the way to its versions. `LinksMiddleware` fills it in."""
    return format_html('<template data-about="{}"></template>', text_ref(kind, row_id))
