from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign
from campaign.catalogues import free_fields
from campaign.core.editing import EditForm
from campaign.core.fields import WordsField, YesNoField
from campaign.core.forms import ModelForm, RowsField
from campaign.core.vocabulary import Terms
from campaign.game.free_rows import MAX_FREE_ROWS
from campaign.items.effects import MAX_EFFECTS, Effect
from campaign.items.models import Item, ItemEffect


class EffectForm(ModelForm):
    skills = WordsField(label=_("Skills"))
    tags = WordsField(label=_("Tags"))

    class Meta:
        model = ItemEffect
        exclude = ["item", "hidden"]

    def __init__(self, *, skills: Terms, tags: Terms, **options: Any) -> None:
        super().__init__(**options)
        self.offer(skills=skills, tags=tags)


class ItemEffectForm(EffectForm):
    class Meta(EffectForm.Meta):
        exclude = ["item"]


class WithEffectsForm(EditForm, ModelForm):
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


class ItemFieldForm(free_fields.EntryFieldForm):
    for_players = YesNoField(label=_("Players see it"))

    def __init__(self, *, skills: Terms, tags: Terms, **options: Any) -> None:
        """Every row of an item's form is offered the terms, which only its effects need."""
        super().__init__(**options)


class ItemForm(WithEffectsForm):
    effects = RowsField(ItemEffectForm, limit=MAX_EFFECTS, label=_("Effects"))
    free_fields = RowsField(ItemFieldForm, limit=MAX_FREE_ROWS, key=["name"], label=_("Free fields"))

    class Meta:
        model = Item
        exclude = [*Item.SITE_ONLY, *Item.STATISTICS]

    def __init__(self, data: Any, instance: Item) -> None:
        assert instance.campaign
        rows = [{free_fields.FOR_PLAYERS: False} | it for it in instance.shown_fields]
        stored = vars(instance) | instance.in_one_language() | {"free_fields": rows}
        super().__init__(data, instance.campaign, stored, instance.effects if instance.pk else [])

    def clean_together(self) -> None:
        free_fields.clean_in(self)
