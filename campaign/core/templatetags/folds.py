"""A section or menu whose inside is drawn only once it is opened. The address says which ones are."""

from dataclasses import dataclass, replace

from django import template
from django.http import HttpRequest
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import gettext as _

from campaign.core.formats import escaped

register = template.Library()
PARAMETER = "open"
# Draws every fold of the page, and opens none.
ALL = "all"


def is_drawn(request: HttpRequest, name: str) -> bool:
    """For a view, which need not load what only a closed fold would show."""
    opened = request.GET.getlist(PARAMETER)
    return name in opened or ALL in opened


@dataclass
class Folds:
    """A page's. A remembered template has no request, and is passed `closed` ones as `folds`."""

    opened: list[str]
    query: str
    show: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Folds":
        rest = request.GET.copy()
        rest.pop(PARAMETER, None)
        return cls(request.GET.getlist(PARAMETER), escaped(f"{rest.urlencode()}&" if rest else ""), _("Show"))

    @classmethod
    def closed(cls, request: HttpRequest) -> "Folds":
        return replace(cls.of(request), opened=[])


class Fold(template.Node):
    def __init__(self, name: list[FilterExpression], kind: str, summary: NodeList, inside: NodeList) -> None:
        self.name, self.summary, self.inside = name, summary, inside
        self.kind = f' class="{kind}" name="{kind}"' if kind else ""

    def render(self, context: template.Context) -> str:
        if not (page := context.get("folds")):
            request = context.request  # type: ignore[attr-defined]
            page = vars(request).get("folds") or vars(request).setdefault("folds", Folds.of(request))
        name = escaped("-".join(str(part.resolve(context)) for part in self.name))
        # Without scripts, the link must open the folds around this one too.
        wanted = f"{context.get('folds_around', '')}{PARAMETER}={name}"
        if name in page.opened or ALL in page.opened:
            with context.push(folds_around=f"{wanted}&amp;"):
                inside = f"<div>{self.inside.render(context)}</div>"
        else:
            inside = f'<div data-undrawn><a href="?{page.query}{wanted}#{name}">{page.show}</a></div>'
        state = f"{self.kind} data-fold{' open' * (name in page.opened)}"
        return f'<details id="{name}"{state}>{self.summary.render(context)}{inside}</details>'


@register.tag
def fold(parser: Parser, token: Token) -> Fold:
    """`{% fold "row" row.id as menu %}<summary>…</summary>{% inside %}…{% endfold %}` has the id `row-7`."""
    words = token.split_contents()[1:]
    words, kind = (words[:-2], words[-1]) if words[-2:-1] == ["as"] else (words, "")
    summary = parser.parse(("inside",))
    parser.delete_first_token()
    inside = parser.parse(("endfold",))
    parser.delete_first_token()
    return Fold([parser.compile_filter(it) for it in words], kind, summary, inside)
