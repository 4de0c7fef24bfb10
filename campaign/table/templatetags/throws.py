"""Dice in a text, as buttons that throw them."""

import re
from itertools import count
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

import rules
from campaign.core.templatetags.display import act_at
from campaign.game.dice import right_to_left

register = template.Library()

MOST_BUTTONS = 50
_BUTTON = '<button class="inline" {} name="throw" value="{}" title="{}">{}</button>'
# Its own markup only, since all that was typed is escaped. A button cannot stand inside a link.
_MARKUP = re.compile(r"(<a [^>]*>.*?</a>|<[^>]*>)", re.DOTALL)


@register.simple_tag(takes_context=True)
def with_dice(context: template.RequestContext, text: str, name: str = "") -> SafeString:
    """`text` is plain, or drawn Markdown. A GM's texts are secret, and so are the throws from them."""
    member = vars(context.request)["member"]
    # A page that does not show the latest rolls leads to the table, where the total is.
    query = urlencode({"for": name, "private": member.is_gm, "stay": "rolls" in context})
    target, buttons = act_at(f"{reverse('throw', args=[member.campaign_id])}?{query}"), count()

    def marked(words: str) -> str:
        parts, done = [], 0
        for start, end, throw in rules.find_throws(words):
            if next(buttons) >= MOST_BUTTONS:
                break
            typed = words[start:end]
            way, typed = ("rtl", right_to_left(typed)) if "ק" in typed else ("ltr", typed)
            shown = format_html('<bdi dir="{}">{}</bdi>', way, typed)
            if not context.get("still"):
                shown = format_html(_BUTTON, target, throw, _("Throw"), shown)
            parts += [words[done:start], shown]
            done = end
        return "".join([*parts, words[done:]])

    pieces = _MARKUP.split(conditional_escape(text))
    return SafeString("".join(it if place % 2 else marked(it) for place, it in enumerate(pieces)))
