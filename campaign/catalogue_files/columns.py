"""The two kinds of catalogue, and the columns of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.catalogue_files import cells
from campaign.catalogues.entries import Entry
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


@dataclass(frozen=True)
class Kind:
    key: str
    label: "StrOrPromise"
    model: type[Entry]
    columns: Mapping[str, Column]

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

    @property
    def has_effects(self) -> bool:
        return BONUS in self.columns


def _name(also: str) -> dict[str, Column]:
    hint = _("Needed. An entry that already has this name is updated.")
    return {"name": Column(_("Name"), cells.name, also=f"names, שמות, {also}", hint=hint)}


_ENGLISH_NAME = {"name_en": Column(_("English name"), cells.name, also="name in english", site_only=True)}
_LAST = {
    "sample": Column(_("Sample"), cells.yes_no, False, site_only=True),
    "retired": Column(pgettext_lazy("entry", "Retired"), cells.yes_no, False, site_only=True),
    NAMESAKE: Column(_("Namesake number"), cells.namesake, 1),
}

ITEMS = Kind(
    "items",
    _("Magic items"),
    Item,
    {
        **_name("item, item name, magic item, חפץ, שם החפץ, שם חפץ, חפץ קסם"),
        BONUS: Column(
            _("Bonus"),
            cells.modifier,
            None,
            "bonuses, bonus or penalty, bonus/penalty, modifier, בונוסים, בונוס או עונשין, בונוס/עונשין",
            _("A whole number, such as +2 or −1. For a second effect, repeat the name on a new row."),
        ),
        APPLIES: Column(
            _("Applies to"),
            cells.text,
            also="applies, appliesto, חלה על",
            hint=_("Such as “all rolls”, “saves”, “saves: fire”, “athletics” or “strength”."),
        ),
        "armour": Column(
            _("Armour"),
            cells.modifier,
            0,
            "armor, armour bonus, armor bonus, armour rating, שיריון, בונוס שריון, דירוג שריון, דרוג שריון",
            _("A bonus to the armour rating."),
        ),
        "description": Column(
            _("Description"), cells.text, also="תאור", hint=_("Its player reads this once it is identified.")
        ),
        "appearance": Column(
            _("Appearance"),
            cells.name,
            hint=_("All that a player sees until the item is identified, such as “a copper ring”."),
        ),
        HIDDEN: Column(
            _("Curse"),
            cells.yes_no,
            False,
            "cursed, מקולל, נסתר, נסתרת, מוסתר",
            _("Yes, if this row's effect is hidden from the player."),
        ),
        **_ENGLISH_NAME,
        "appearance_en": Column(_("English appearance"), cells.name, site_only=True),
        "description_en": Column(_("English description"), cells.text, site_only=True),
        **_LAST,
    },
)

CREATURES = Kind(
    "creatures",
    _("Creatures"),
    Creature,
    {
        **_name("creature, creature name, monster, monster name, יצור, שם היצור, מפלצת, שם המפלצת"),
        "tier": Column(
            _("Tier"),
            cells.tier,
            None,
            "tiers, רמת כח, רמת הכוח, רמת הכח",
            _("Needed. Rabble, routine, challenging, deadly or epic, or the tier's points."),
        ),
        "ranged": Column(
            _("Ranged attack"),
            cells.yes_no,
            False,
            "ranged attacks, ירי, מרחוק, התקפות מרחוק",
            _("Yes or no. Empty is no."),
        ),
        "tags": Column(_("Tags"), cells.tags, [], "tag, תגית, תגים", _("With commas between them.")),
        "notes": Column(_("Notes"), cells.text, also="note, הערה", hint=_("Any text. Only a GM reads it.")),
        **_ENGLISH_NAME,
        **_LAST,
    },
)

KINDS = {kind.key: kind for kind in (ITEMS, CREATURES)}
