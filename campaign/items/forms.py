from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign
from campaign.core.editing import EditForm
from campaign.core.fields import NameField, NumberField, TextField, WordsField, YesNoField
from campaign.core.forms import Form, RowsField
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items.effects import MAX_EFFECTS, Effect
from campaign.items.models import Item
from rules import limits


class EffectForm(Form):
    value = NumberField(limits.MODIFIER, label=_("Bonus or penalty"))
    rolls = WordsField(words.ROLL_KINDS, label=_("Kinds of roll"))
    attributes = WordsField(words.ATTRIBUTES, label=_("Attributes"))
    skills = WordsField(label=_("Skills"))
    tags = WordsField(label=_("Tags"))

    def __init__(self, *, skills: Terms, tags: Terms, **options: Any) -> None:
        super().__init__(**options)
        self.offer(skills=skills, tags=tags)


class ItemEffectForm(EffectForm):
    hidden = YesNoField(label=_("Hidden, as a curse: identifying the item does not show it"))


class WithEffectsForm(EditForm):
    """Offers the campaign's skills and tags, and any others that the stored effects name."""

    def __init__(
        self, data: Any, campaign: Campaign, stored: dict[str, Any], effects: Sequence[Effect]
    ) -> None:
        self.skills, self.tags = campaign.skill_terms(), campaign.tag_terms()
        rows = [
            effect.as_dict()
            | {
                "skills": [self.skills.learn(name) for name in effect.skills],
                "tags": [self.tags.learn(name) for name in effect.tags],
            }
            for effect in effects
        ]
        super().__init__(data, initial={**stored, "effects": rows})

    def row_options(self) -> dict[str, Any]:
        return {"skills": self.skills, "tags": self.tags}


class ItemForm(WithEffectsForm):
    name = NameField(label=_("Name"))
    appearance = NameField(
        label=_("Appearance"),
        required=False,
        help_text=_("All that a player sees until the item is identified, such as “a copper ring”."),
    )
    description = TextField(
        label=_("Description"), help_text=_("Its player reads this once it is identified.")
    )
    armour = NumberField(limits.MODIFIER, label=_("Armour bonus"), required=False)
    effects = RowsField(ItemEffectForm, limit=MAX_EFFECTS, label=_("Effects"))

    def __init__(self, data: Any, campaign: Campaign, item: Item | None) -> None:
        super().__init__(data, campaign, vars(item or Item()), item.effects if item else [])
