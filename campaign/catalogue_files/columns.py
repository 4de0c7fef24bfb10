"""The two kinds of catalogue, and the columns of each. A model's field is a column unasked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from campaign.catalogue_files import cells
from campaign.catalogue_files.formats.grid import MAX_ROWS
from campaign.catalogues.models import CatalogueEntry
from campaign.core import db
from campaign.core.shapes import plain_fields
from campaign.core.vocabulary import Vocabulary
from campaign.creatures.models import Creature
from campaign.items.models import Item

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# The columns that together make one of an item's effects.
BONUS, APPLIES, HIDDEN = EFFECT = ("bonus", "applies_to", "hidden")
NAMESAKE = "namesake"


@dataclass(frozen=True)
class Column:
    """`empty` is what an empty cell stands for, and `also` holds other headers, with commas between them."""

    label: "StrOrPromise"
    read: cells.Reader
    empty: Any = ""
    also: str = ""
    hint: "StrOrPromise" = ""
    site_only: bool = False
    words: Vocabulary[Any] | None = None


@dataclass(frozen=True)
class Kind:
    key: str
    label: "StrOrPromise"
    model: type[CatalogueEntry]
    columns: Mapping[str, Column]
    # An entry's lists and objects, each with what stands for none.
    wholes: Mapping[str, type]

    @cached_property
    def headers(self) -> Vocabulary[str]:
        return Vocabulary(
            {key: column.label for key, column in self.columns.items()},
            also={key: column.also for key, column in self.columns.items() if column.also},
        )

    @cached_property
    def fields(self) -> list[str]:
        """The columns that are fields of the model."""
        return [key for key in self.columns if key not in (*EFFECT, NAMESAKE)]

    @cached_property
    def mappable(self) -> list[str]:
        """The columns whose values may be mapped by hand."""
        return [key for key, it in self.columns.items() if it.words or it.empty is False or key == APPLIES]

    @property
    def has_effects(self) -> bool:
        return BONUS in self.columns


def _column(field: Any) -> Column:
    site_only = field.name.endswith("_en") or field.name in ("sample", "retired")
    hint = "" if site_only else field.help_text
    column = partial(
        Column, capfirst(field.verbose_name), empty=field.get_default(), hint=hint, site_only=site_only
    )
    match field:
        case db.YesNoField():
            return column(cells.yes_no, empty=False)
        case db.NumberField():
            return column(partial(cells.whole, allowed=field.allowed))
        case db.WordField():
            return column(partial(cells.word, known=field.words), words=field.words)
        case db.WordsField():
            return column(lambda cell: [cells.word(it, field.words) for it in cells.tags(cell)])
        case db.TermsField():
            return column(cells.tags)
        case db.NameField():
            return column(partial(cells.name, limit=field.max_length or 0))
        case db.TextField():
            return column(cells.text)
    raise TypeError(f"Give {field} a Column, in catalogue_files/columns.py.")


def _columns(model: type[CatalogueEntry], names: str, **own: Column | dict[str, Any]) -> dict[str, Column]:
    """`own` has, in their order, further columns and what a file says differently from a field."""
    hint = _("Needed. An entry that already has this name is updated.")
    own = {
        "name": {"also": f"names, שמות, {names}", "hint": hint},
        **own,
        "name_en": {"also": "name in english"},
    }
    fields = {it.name: it for it in plain_fields(model) if it.editable and it.name not in model.STATISTICS}
    columns = {
        key: it if isinstance(it := own.get(key, {}), Column) else replace(_column(fields[key]), **it)
        for key in own | fields
    }
    ordered = sorted(columns, key=lambda key: (columns[key].site_only, key in ("sample", "retired")))
    return {key: columns[key] for key in ordered} | {
        NAMESAKE: Column(_("Namesake number"), partial(cells.whole, allowed=range(1, MAX_ROWS + 1)), 1)
    }


ITEMS = Kind(
    "items",
    _("Magic items"),
    Item,
    _columns(
        Item,
        "item, item name, magic item, חפץ, שם החפץ, שם חפץ, חפץ קסם",
        bonus=Column(
            _("Bonus"),
            cells.modifier,
            None,
            "bonuses, bonus or penalty, bonus/penalty, modifier, בונוסים, בונוס או עונשין, בונוס/עונשין",
            _("A whole number, such as +2 or −1. For a second effect, repeat the name on a new row."),
        ),
        applies_to=Column(
            _("Applies to"),
            cells.text,
            also="applies, appliesto, חלה על",
            hint=_("Such as “all rolls”, “saves”, “saves: fire”, “athletics” or “strength”."),
        ),
        armour={
            "label": _("Armour"),
            "also": "armor, armour bonus, armor bonus, armour rating, "
            "שיריון, בונוס שריון, דירוג שריון, דרוג שריון",
            "hint": _("A bonus to the armour rating."),
        },
        description={"also": "תאור"},
        appearance={},
        hidden=Column(
            _("Curse"),
            cells.yes_no,
            False,
            "cursed, מקולל, נסתר, נסתרת, מוסתר",
            _("Yes, if this row's effect is hidden from the player."),
        ),
    ),
    {"effects": list, "free_fields": list, "translations": dict},
)

CREATURES = Kind(
    "creatures",
    _("Creatures"),
    Creature,
    _columns(
        Creature,
        "creature, creature name, monster, monster name, יצור, שם היצור, מפלצת, שם המפלצת",
        tier={
            "read": cells.tier,
            "also": "tiers, רמת כח, רמת הכוח, רמת הכח",
            "hint": _("Needed. Rabble, routine, challenging, deadly or epic, or the tier's points."),
        },
        ranged={"also": "ranged attacks, ירי, מרחוק, התקפות מרחוק", "hint": _("Yes or no. Empty is no.")},
        tags={"also": "tag, תגית, תגים"},
        notes={"also": "note, הערה", "hint": _("Any text. Only a GM reads it.")},
    ),
    {"counters": list, "free_fields": list, "attributes": dict, "skills": dict}
    | {"checks": list, "translations": dict},
)

KINDS = {kind.key: kind for kind in (ITEMS, CREATURES)}
