"""Picking a roll: a ready-made check, or any attribute, skill, tags and dice."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

import rules
from campaign.campaigns.models import Campaign
from campaign.characters import check_names
from campaign.characters.ready_made import ready_made
from campaign.characters.sheets import Sheet
from campaign.characters.stored_checks import StoredCheck, terms_for
from campaign.core import db
from campaign.core.fields import Segments, WordField, WordsField, YesNoField
from campaign.core.forms import Form
from campaign.core.vocabulary import Vocabulary
from campaign.game import words
from campaign.game.dice import DiceField, dice_text
from campaign.game.errors import explain

SWITCH: Vocabulary[str] = Vocabulary({"on": _("Counts"), "off": _("Does not count")})
FIRST_CHECK = "dodge_spit"
FIRST_DICE = rules.Dice(3, 12)


def check_values(check: rules.Check) -> dict[str, Any]:
    """A check as the values of a `CheckForm`."""
    return {
        "kind": check.kind,
        "attribute": check.attributes[0],
        "second": check.attributes[1] if len(check.attributes) > 1 else "",
        "skill": check.skill or "",
        "tags": sorted(check.tags),
    }


class CheckForm(Form):
    """Always bound: with nothing picked yet it shows a first roll.

    `filled` names the ready-made check that the fields were last filled from. When `preset` differs
    from it, the reader has just picked another, and the fields are filled anew. `lent` names it for as
    long as its attribute stays: another attribute is another roll, with none of its skill and tags.
    """

    preset = WordField(check_names.READY_MADE, label=_("Ready-made check"), empty=_("Another roll…"))
    kind = db.formfield(StoredCheck, "kind")
    attribute = WordField(words.ATTRIBUTES, label=_("Attribute"), widget=Segments)
    second = WordField(words.ATTRIBUTES, label=_("Averaged with"), empty=_("No other"))
    skill: forms.Field = WordField(words.SKILLS, label=_("Skill"), empty=_("No skill"))
    tags: forms.Field = WordsField(words.TAGS, label=_("Against"))
    dice = DiceField(label=_("Dice"), required=False)
    situational = db.formfield(StoredCheck, "situational")
    no_luck = YesNoField(label=_("Leave luck out of this roll"))

    def __init__(
        self, data: QueryDict, checks: Mapping[str, rules.Check] = rules.READY_MADE, **options: Any
    ) -> None:
        data, self.ready_made = data.copy(), checks
        if "kind" not in data:
            data.setdefault("preset", FIRST_CHECK)
            data.setdefault("dice", dice_text(FIRST_DICE))
        picked = check_names.READY_MADE.find(data.get("preset", ""))
        self.refilled = bool(picked and picked != data.get("filled"))
        if picked and self.refilled:
            self.fill(data, checks[picked])
        self.lent = picked or check_names.READY_MADE.find(data.get("lent", ""))
        if self.lent and words.ATTRIBUTES.find(data.get("attribute")) != checks[self.lent].attributes[0]:
            self._take_back(data, checks[self.lent])
            self.lent, self.refilled = None, True
        super().__init__(data, **options)
        preset = cast(WordField, self.fields["preset"])
        preset.choices = [("", preset.empty), *check_names.by_attribute()]

    @property
    def preset_moved(self) -> bool:
        """Whether the page's list of ready-made checks has fallen out of step with the fields."""
        return self.refilled or (
            self.is_valid() and self.data.get("preset", "") != self.data.get("filled", "")
        )

    def fill(self, data: QueryDict, check: rules.Check) -> None:
        for name, value in check_values(check).items():
            data.setlist(name, value if isinstance(value, list) else [value])

    def _take_back(self, data: QueryDict, check: rules.Check) -> None:
        lent = QueryDict(mutable=True)
        self.fill(lent, check)
        for name in ("second", "skill", "tags"):
            data.setlist(name, [it for it in data.getlist(name) if it not in lent.getlist(name)])
        if check.skill and data.get("kind") == rules.RollKind.SKILL_CHECK and not data.get("skill"):
            data["kind"] = rules.RollKind.ATTRIBUTE_CHECK
        data["preset"] = ""

    def clean_together(self) -> None:
        chosen = self.cleaned_data
        attributes = [chosen["attribute"], *filter(None, [chosen["second"]])]
        try:
            plain = rules.Check(
                chosen["kind"], list(dict.fromkeys(attributes)), chosen["skill"], chosen["tags"]
            )
        except rules.RuleError as error:
            raise ValidationError({error.field: explain(error)}) from error
        if chosen["preset"] and plain != self.ready_made[chosen["preset"]]:
            chosen["preset"] = cast(QueryDict, self.data)["preset"] = ""
        luck = False if chosen["no_luck"] else None
        self.check = replace(plain, situational=chosen["situational"], luck=luck)


class SheetCheckForm(CheckForm):
    def __init__(self, data: QueryDict, sheet: Sheet) -> None:
        super().__init__(data, ready_made(sheet.campaign))
        self.offer(skill=sheet.skill_terms, tags=sheet.tag_terms)


class SavedCheckForm(CheckForm):
    """A check that is kept or called, and so needs its dice. It opens on `row`, or else on a bare save."""

    first_dice = FIRST_DICE
    name = db.formfield(StoredCheck, "name")
    dice = DiceField(label=_("Dice"))
    luck = WordField(SWITCH, label=_("Luck modifier"), empty=_("By the house rules"))
    crude = WordField(SWITCH, label=_("Crude penalty"), empty=_("By the house rules"))

    def __init__(self, data: QueryDict, campaign: Campaign, row: StoredCheck | None = None) -> None:
        skills, tags = terms_for(campaign, row)
        self.row = row
        if row and "kind" not in data:
            data = QueryDict(mutable=True)
            self.fill(data, row.roll_check)
            switches = {
                name: {True: "on", False: "off", None: ""}[getattr(row, name)] for name in ("luck", "crude")
            }
            preset = row.named_after or ""
            data.update({"name": "" if preset else row.name, "preset": preset, "filled": preset})
            data.update({"dice": dice_text(row.dice), **switches})
            data["situational"] = str(row.situational or "")
        elif "kind" not in data:
            data = data.copy()
            data["kind"] = "save"
            data.setdefault("attribute", "dexterity")
            data.setdefault("dice", dice_text(self.first_dice))
        super().__init__(data, ready_made(campaign))
        self.offer(skill=skills, tags=tags)

    def clean_together(self) -> None:
        super().clean_together()
        luck, crude = ({"on": True, "off": False}.get(self.cleaned_data[name]) for name in ("luck", "crude"))
        self.check = replace(self.check, luck=luck, crude=crude)

    def saved_fields(self) -> dict[str, Any]:
        return self.fields_of(self.cleaned_data)

    def fields_of(self, chosen: dict[str, Any]) -> dict[str, Any]:
        name = chosen["name"] or (check_names.READY_MADE[chosen["preset"]] if chosen["preset"] else "")
        if not name and self.row and self.row.named_after:
            name = self.row.name_as(self.check)
        return {"name": name, "check": self.check, "dice": chosen["dice"]}
