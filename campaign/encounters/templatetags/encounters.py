from django import template
from django.utils.translation import gettext as _

import rules
from campaign.core.formats import signed_text
from campaign.core.text import number

register = template.Library()


@register.filter
def arithmetic(row: rules.MemberPower) -> str:
    """Such as "3 at 4 each (5, −1 for exhaustion)"."""
    steps = [
        phrase % {"value": number(signed_text(value))}
        for phrase, value in (
            (_("%(value)s for shooting first"), row.ranged),
            (_("%(value)s for conditions"), row.penalty),
            (_("%(value)s for exhaustion"), row.exhaustion),
        )
        if value
    ]
    heads = _("%(count)s at %(each)s each") % {"count": row.member.count, "each": row.each}
    if not steps:
        return heads if row.member.count > 1 else _("%(points)s pts") % {"points": row.each}
    worked = ", ".join([str(row.base), *steps])
    return f"{heads} ({worked})" if row.member.count > 1 else worked
