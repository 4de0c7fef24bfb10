from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def about_text(kind: str, row_id: int) -> SafeString:
    """What links to a row, and the way to its versions. `LinksMiddleware` fills it in."""
    return format_html('<template data-about="{}-{}"></template>', kind, row_id)
