"""A character as one viewer knows it. Only here do rows become input to the rules.

Templates and serializers get a `Sheet` and never the rows, so a secret that is left out here cannot leak.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.paginator import Page
from django.db.models.functions import Left
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

import rules
from campaign.campaigns.models import Campaign, Member
from campaign.catalogues.models import in_readers_language
from campaign.characters import access, change_names
from campaign.characters.models import Character, Possession, StoredCondition
from campaign.characters.outside import NO_PENALTY, OutsidePenalty
from campaign.core.pages import paginated
from campaign.core.text import fold
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items.effects import Effect
from campaign.items.models import Item

PARTY_PAGE = 20
# The start of a description, and whether there is more.
Excerpt = tuple[str, bool]


@dataclass(frozen=True)
class KnownItem:
    """`item` and `revealed` are None for a player."""

    id: int
    name: str
    appearance: str
    equipped: bool
    identified: bool
    description: str = ""
    description_cut: bool = False
    armour: int = 0
    effects: Sequence[Effect] = ()
    source_id: str = ""
    item: int | None = None
    revealed: bool | None = None
    picture_id: int | None = None

    @property
    def cursed(self) -> bool:
        return any(effect.hidden for effect in self.effects)


@dataclass(frozen=True)
class KnownCondition:
    id: int
    name: str
    hidden: bool
    effects: Sequence[Effect]
    rounds: int | None = None
    until_encounter_ends: bool = False

    @property
    def duration(self) -> str:
        """In words, or empty for one that lasts until it is cleared."""
        timed = self.rounds or self.until_encounter_ends
        return change_names.duration(self.rounds, self.until_encounter_ends) if timed else ""

    @property
    def source_id(self) -> str:
        # By name, so that being shocked twice counts once, in whichever language it was written.
        return f"condition:{words.CONDITIONS.find(self.name) or fold(self.name)}"


def known_name(row: Possession, *, secrets: bool) -> str:
    if secrets or row.identified:
        return row.item.shown_name
    return row.item.shown_appearance or _("An unidentified item")


def known_item(row: Possession, *, secrets: bool, excerpt: Excerpt | None = None) -> KnownItem:
    item, name = row.item, known_name(row, secrets=secrets)
    if not (secrets or row.identified):
        return KnownItem(row.pk, name, item.shown_appearance, row.equipped, identified=False)
    return KnownItem(
        row.pk,
        name,
        item.shown_appearance,
        row.equipped,
        row.identified,
        *(excerpt or (item.shown_description, False)),
        item.armour,
        [effect for effect in item.effects if secrets or row.revealed or not effect.hidden],
        source_id=f"item:{item.pk}",
        item=item.pk if secrets else None,
        revealed=row.revealed if secrets else None,
        picture_id=item.picture_id,
    )


def known_condition(row: StoredCondition) -> KnownCondition:
    return KnownCondition(
        row.pk, row.name, row.hidden, row.effect_list(), row.rounds, row.until_encounter_ends
    )


@dataclass(frozen=True)
class Sheet:
    id: int
    campaign: Campaign
    name: str
    picture_id: int | None
    player: str | None
    ally: bool
    retired: bool
    attributes: dict[rules.Attribute, int]
    skills: dict[str, int]
    proposed_skills: list[dict[str, Any]]
    luck_modifier: int
    armour_bonus: int
    ranged: bool
    exhaustion: rules.Exhaustion
    present: bool
    collapsed: bool
    free_fields: list[dict[str, Any]]
    counters: list[dict[str, Any]]
    notes: str
    gm_notes: str | None
    inventory: list[KnownItem]
    conditions: list[KnownCondition]
    outside: OutsidePenalty

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.pk, self.id])

    @property
    def standing(self) -> bool:
        return self.present and not self.collapsed

    @property
    def main_counter(self) -> dict[str, Any] | None:
        return self.counters[0] if self.counters else None

    @property
    def worn(self) -> list[KnownItem]:
        return [item for item in self.inventory if item.equipped]

    @property
    def armour(self) -> int:
        return rules.armour_bonus(self.armour_bonus, (item.armour for item in self.worn))

    @property
    def exhaustion_modifier(self) -> int:
        return self._house_rules.exhaustion_modifier(self.exhaustion)

    @cached_property
    def _house_rules(self) -> rules.HouseRules:
        return self.campaign.house_rules

    def _effects(self) -> Iterator[tuple[KnownItem | KnownCondition, Effect]]:
        sources: list[KnownItem | KnownCondition] = [*self.worn, *self.conditions]
        return ((source, effect) for source in sources for effect in source.effects)

    @cached_property
    def skill_terms(self) -> Terms:
        """The campaign's skills, and any other that bears on this character's rolls."""
        named = (name for _source, effect in self._effects() for name in effect.skills)
        return Terms(words.SKILLS, [*self.campaign.skills, *self.skills, *named])

    @cached_property
    def tag_terms(self) -> Terms:
        named = (name for _source, effect in self._effects() for name in effect.tags)
        return Terms(words.TAGS, [*self.campaign.tags, *named])

    @cached_property
    def for_rules(self) -> rules.Character:
        modifiers = [
            as_modifier(source.name, effect, self.skill_terms, self.tag_terms, source.source_id)
            for source, effect in self._effects()
        ]
        modifiers += self.outside.modifiers
        ranks = {self.skill_terms.learn(name): rank for name, rank in self.skills.items()}
        return rules.Character(self.attributes, ranks, self.luck_modifier, self.exhaustion, modifiers)

    def rate(
        self, check: rules.Check, dice: rules.Dice | None = None, total: int | None = None
    ) -> rules.Rating:
        check = respelled(check, self.skill_terms, self.tag_terms)
        return rules.rate(self.for_rules, check, dice, total, self._house_rules)


def as_modifier(
    source: str, effect: Effect, skills: Terms, tags: Terms, source_id: str = ""
) -> rules.Modifier:
    return rules.Modifier(
        source,
        effect.value,
        [rules.RollKind(kind) for kind in effect.rolls],
        [rules.Attribute(name) for name in effect.attributes],
        [skills.learn(name) for name in effect.skills],
        [tags.learn(name) for name in effect.tags],
        source_id or words.CONDITIONS.find(source) or fold(source),
    )


def respelled(check: rules.Check, skills: Terms, tags: Terms) -> rules.Check:
    """The rules compare names exactly, so the check takes the spellings that the character uses."""
    if not (check.skill or check.tags):
        return check
    return rules.Check(
        check.kind,
        check.attributes,
        check.skill and (skills.find(check.skill) or check.skill),
        [tags.find(name) or name for name in check.tags],
        check.situational,
        check.luck,
        check.crude,
    )


def excerpts_of(characters: Sequence[Character], length: int) -> dict[int, Excerpt]:
    """Of the items that they hold, by id."""
    held = Item.objects.filter(pk__in={row.item_id for it in characters for row in it.inventory.all()})
    rows = held.values_list("pk", Left("description", length + 1), Left("description_en", length + 1))
    texts = {pk: in_readers_language(text, english) for pk, text, english in rows}
    return {pk: (text[:length], len(text) > length) for pk, text in texts.items()}


def sheet_of(
    character: Character, campaign: Campaign, *, secrets: bool, excerpts: Mapping[int, Excerpt] | None = None
) -> Sheet:
    """Its items have no description but what `excerpts` gives."""
    excerpts = excerpts or {}
    return Sheet(
        id=character.pk,
        campaign=campaign,
        name=character.name,
        picture_id=character.picture_id,
        player=character.player.user.username if character.player else None,
        ally=character.ally,
        retired=character.retired,
        attributes=character.attributes,
        skills=character.skills,
        proposed_skills=character.proposed_skills,
        luck_modifier=character.luck_modifier,
        armour_bonus=character.armour_bonus,
        ranged=character.ranged,
        exhaustion=rules.Exhaustion(character.exhaustion),
        present=character.present,
        collapsed=character.collapsed,
        free_fields=campaign.fields_of(character),
        counters=campaign.counters_of(character),
        notes=character.notes,
        gm_notes=character.gm_notes if secrets else None,
        inventory=[
            known_item(row, secrets=secrets, excerpt=excerpts.get(row.item_id, ("", False)))
            for row in character.inventory.all()
        ],
        conditions=[known_condition(row) for row in character.conditions.all() if secrets or not row.hidden],
        outside=character.outside if character.present and not character.retired else NO_PENALTY,
    )


def load(member: Member, character_id: int) -> Character:
    return access.with_belongings([access.character(member, character_id)])[0]


def sheet(member: Member, character_id: int) -> Sheet:
    return sheet_of(load(member, character_id), member.campaign, secrets=member.is_gm)


def sheets_of(member: Member, rows: Sequence[Character], description_length: int = 0) -> list[Sheet]:
    """`rows` come from `access.characters`."""
    access.with_belongings(rows)
    excerpts = excerpts_of(rows, description_length) if description_length else None
    return [sheet_of(row, member.campaign, secrets=member.is_gm, excerpts=excerpts) for row in rows]


def sheets(member: Member, **filters: Any) -> list[Sheet]:
    return sheets_of(member, list(access.characters(member).filter(**filters)))


def party_sheets(member: Member) -> list[Sheet]:
    return sheets(member, retired=False)


def party_page(request: HttpRequest, member: Member) -> "Page[Any]":
    page = paginated(request, access.characters(member).filter(retired=False), PARTY_PAGE)
    page.object_list = sheets_of(member, list(page))
    return page
