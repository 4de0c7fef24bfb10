from typing import Any

from django.db.models import Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.catalogues.filters import ListFilters, Options
from campaign.core.ordering import counting_key
from campaign.game import words
from campaign.items.effects import ROLLS
from campaign.items.models import ItemEffect

_GROUPS: dict[str, Any] = {"attributes": words.ATTRIBUTES, "skills": words.SKILLS, "tags": words.TAGS}


def _with_effect(**like: Any) -> Q:
    return Q(pk__in=ItemEffect.objects.filter(**like).values("item"))


def doing(rows: QuerySet[Any], what: str) -> QuerySet[Any]:
    """`what` is one of these keys, or a group and a word, as in `tags:fire`."""
    usable = Q(charges__gt=0) | Q(consumable=True) | Q(effects_on_use=True) | ~Q(use_condition="")
    plain = {
        "all": _with_effect(rolls=[], attributes=[], skills=[], tags=[]),
        "armour": ~Q(armour=0),
        "use": usable,
        "curse": _with_effect(hidden=True),
        "nothing": Q(armour=0) & ~usable & ~_with_effect(),
    }
    group, _colon, word = what.partition(":")
    if group in ("rolls", *_GROUPS):
        return rows.filter(_with_effect(**{f"{group}__contains": [word]}))
    return rows.filter(plain[what]) if what in plain else rows.none()


class ItemListFilters(ListFilters):
    def narrow(self) -> None:
        if what := self.pick("does", _("Whatever it does"), self._deeds()):
            self.rows = doing(self.rows, what)

    def _deeds(self) -> Options:
        effects = ItemEffect.objects.filter(item__in=self.all.values("pk")).order_by()
        named = list(effects.values("rolls", *_GROUPS).distinct())
        options: Options = [
            ("use", _("Can be used")),
            ("curse", _("Cursed")),
            ("armour", _("Armour")),
            ("all", capfirst(_("all rolls"))),
            *(
                (f"rolls:{key}", capfirst(label))
                for key, label in ROLLS.items()
                if any(key in it["rolls"] for it in named)
            ),
        ]
        for group, known in _GROUPS.items():
            labels = {f"{group}:{name}": known.label(name) for it in named for name in it[group]}
            options += sorted(labels.items(), key=lambda pair: counting_key(pair[1]))
        return [*options, ("nothing", _("No effect on rolls"))]
