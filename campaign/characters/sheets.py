"""A character as one viewer knows it. Only here do rows become input to the rules.

Templates and serializers get a `Sheet` and never the rows, so a secret that is left out here cannot leak.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

import rules
from campaign.campaigns.models import Campaign, Member
from campaign.characters import access, change_names
from campaign.characters.models import Character, Gear, Held, Possession, StoredCondition
from campaign.characters.outside import NO_PENALTY, OutsidePenalty
from campaign.core.markdown import as_worded, public
from campaign.core.pages import paginated
from campaign.core.text import fold
from campaign.core.views import GoneError
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items import cards
from campaign.items.cards import Excerpt
from campaign.items.effects import Effect

PARTY_PAGE = 20
DESCRIPTION_LENGTH = 2000
# Only for its icon: money is gear like any other.
_MONEY = frozenset(fold("gold silver copper coin coins gp sp cp זהב כסף נחושת מטבע מטבעות").split())


@dataclass(frozen=True)
class KnownItem:
    """A stack, under the id of its oldest lot. `item` and `revealed` are None for a player."""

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
    quantity: int = 1
    plain: bool = False
    wearable: bool = True
    usable: bool = False
    effects_on_use: bool = False
    charges: int | None = None
    full_charges: int | None = None
    free_fields: Sequence[dict[str, Any]] = ()
    # Its lots' ids, on a sheet, if it can be worn and each lot is one piece.
    singles: tuple[int, ...] = ()

    @property
    def secret(self) -> bool:
        return not self.identified or (self.cursed and self.revealed is False)

    @property
    def glyph(self) -> str:
        if self.plain:
            return "coins" if _MONEY & set(fold(self.name).split()) else "package"
        if not self.identified:
            return "circle-question-mark"
        return "wand-sparkles" if self.full_charges else "gem" if self.wearable else "flask-round"

    @property
    def active(self) -> bool:
        """What cannot be worn works from the bag."""
        return self.equipped if self.wearable else not (self.plain or self.effects_on_use)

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


def known_name(row: Gear, *, secrets: bool) -> str:
    if not row.item:
        return row.name
    if secrets or row.identified:
        return str(row.item.shown_name)
    return row.item.shown_appearance or _("An unidentified item")


def known_item(row: Held, *, secrets: bool, excerpt: Excerpt | None = None) -> KnownItem:
    item, name = row.item, known_name(row, secrets=secrets)
    if not item:
        return KnownItem(row.pk, name, "", False, True, quantity=row.quantity, plain=True, wearable=False)
    if not (secrets or row.identified):
        return KnownItem(row.pk, name, item.shown_appearance, row.equipped, False, quantity=row.quantity)
    effects = [effect for effect in item.effects if secrets or row.revealed or not effect.hidden]
    text, cut, fields, players_fields = excerpt or (
        item.shown_description,
        False,
        item.shown_fields,
        item.players_fields,
    )
    wearable = item.wearable or not row.identified
    return KnownItem(
        row.pk,
        name,
        item.shown_appearance,
        row.equipped and wearable,
        row.identified,
        text if secrets else public(text),
        cut,
        item.armour,
        effects,
        # To a player, a ring and its cursed double must be one source, as two of the ring would be.
        source_id=f"item:{name}:{item.pk if secrets else (item.armour, effects)}",
        item=item.pk if secrets else None,
        revealed=row.revealed if secrets else None,
        picture_id=item.picture_id,
        quantity=row.quantity,
        wearable=wearable,
        usable=item.usable,
        effects_on_use=item.effects_on_use,
        charges=max(item.charges - row.spent, 0) if item.charges else None,
        full_charges=item.charges or None,
        free_fields=fields if secrets else players_fields,
    )


class Stack(NamedTuple):
    known: KnownItem
    # Oldest first.
    lots: list[Held]


def _likeness(known: KnownItem) -> object:
    if known.plain:
        return fold(known.name)
    if not (known.identified or known.item or known.appearance):
        # Nothing says that it looks like any other.
        return known.id
    # Excerpts differ in length, and every page must agree on what stacks.
    start = known.description[: DESCRIPTION_LENGTH // 2].split()
    return repr(vars(known) | {"id": 0, "quantity": 0, "description": start, "description_cut": False})


def stacked(
    rows: Iterable[Held], *, secrets: bool, excerpts: Mapping[int, Excerpt] | None = None
) -> list[Stack]:
    """Lots stack when the viewer can see no difference between them, so a stack tells nothing more.

    The rows come from `access`, and have no description but what `excerpts` gives.
    """
    stacks: dict[object, Stack] = {}
    for row in rows:
        known = known_item(row, secrets=secrets, excerpt=(excerpts or {}).get(row.item_id or 0, Excerpt()))
        stacks.setdefault(_likeness(known), Stack(known, [])).lots.append(row)
    return [_counted(it) if it.lots[1:] else it for it in stacks.values()]


def _counted(stack: Stack) -> Stack:
    known, lots = stack
    quantity = sum(it.quantity for it in lots)
    apart = known.wearable and quantity == len(lots) and isinstance(lots[0], Possession)
    return Stack(replace(known, quantity=quantity, singles=tuple(it.pk for it in lots if apart)), lots)


def one_by_one(things: Iterable[KnownItem]) -> list[KnownItem]:
    """For programs, which have always had a row and an id for each ring that they gave."""
    rows: list[KnownItem] = []
    for it in things:
        rows += [replace(it, id=pk, quantity=1, singles=()) for pk in it.singles] or [it]
    return sorted(rows, key=lambda it: it.id)


def stacks(member: Member, holder: Character | None) -> list[Stack]:
    rows = list(access.lots(member, holder))
    return stacked(rows, secrets=member.is_gm, excerpts=_excerpts(rows, DESCRIPTION_LENGTH))


def stack(member: Member, holder: Character | None, lot_id: int) -> Stack:
    """The one that this lot is in."""
    for found in stacks(member, holder):
        if any(it.pk == lot_id for it in found.lots):
            return found
    raise GoneError(_("It is no longer there. Someone has taken it or used it up."))


def as_worded_item(known: KnownItem) -> KnownItem:
    """For a player who gets its texts undrawn, or searches them."""
    fields = [it | {"value": as_worded(it["value"])} for it in known.free_fields]
    return replace(known, description=as_worded(known.description), free_fields=fields)


def stash(member: Member) -> list[KnownItem]:
    return [it.known for it in stacks(member, None)]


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
    def best_skills(self) -> list[tuple[str, int]]:
        return sorted(self.skills.items(), key=lambda it: -it[1])[:2]

    @property
    def main_counter(self) -> dict[str, Any] | None:
        return self.counters[0] if self.counters else None

    @property
    def worn(self) -> list[KnownItem]:
        return [item for item in self.inventory if item.equipped]

    @property
    def carried(self) -> list[KnownItem]:
        return [item for item in self.inventory if not item.equipped]

    @cached_property
    def notable(self) -> list[KnownItem]:
        """Secrets first, since a page shows only so many."""
        shown = (it for it in self.inventory if it.equipped or it.cursed or not it.identified)
        return sorted(shown, key=lambda it: not it.secret)

    @cached_property
    def active(self) -> list[KnownItem]:
        """Two of one ring are one source."""
        return list({item.source_id: item for item in self.inventory if item.active}.values())

    @property
    def armour(self) -> int:
        return rules.armour_bonus(self.armour_bonus, (item.armour for item in self.active))

    @property
    def exhaustion_modifier(self) -> int:
        return self._house_rules.exhaustion_modifier(self.exhaustion)

    @cached_property
    def _house_rules(self) -> rules.HouseRules:
        return self.campaign.house_rules

    def _effects(self) -> Iterator[tuple[KnownItem | KnownCondition, Effect]]:
        sources: list[KnownItem | KnownCondition] = [*self.active, *self.conditions]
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


def _lots(row: Character) -> Iterable[Held]:
    return row.inventory.all() if row.loaded_lots is None else row.loaded_lots


def _conditions(row: Character) -> Iterable[StoredCondition]:
    return row.conditions.all() if row.loaded_conditions is None else row.loaded_conditions


def excerpts_of(characters: Sequence[Character], length: int) -> dict[int, Excerpt]:
    """Of the items that they hold, by id."""
    return _excerpts((row for it in characters for row in _lots(it)), length)


def _excerpts(lots: Iterable[Held], length: int) -> dict[int, Excerpt]:
    return cards.excerpts((row.item_id for row in lots if row.item_id), length)


def sheet_of(
    character: Character, campaign: Campaign, *, secrets: bool, excerpts: Mapping[int, Excerpt] | None = None
) -> Sheet:
    """Its items have no description but what `excerpts` gives."""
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
        inventory=[it.known for it in stacked(_lots(character), secrets=secrets, excerpts=excerpts)],
        conditions=[known_condition(row) for row in _conditions(character) if secrets or not row.hidden],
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


def party_rows(request: HttpRequest, member: Member) -> "Page[Any]":
    first = access.first_characters(member, PARTY_PAGE + 1, retired=False)
    if len(first) <= PARTY_PAGE:
        return Paginator(first, PARTY_PAGE).page(1)
    return paginated(request, access.characters(member).filter(retired=False), PARTY_PAGE, first)


def party_page(request: HttpRequest, member: Member) -> "Page[Any]":
    page = party_rows(request, member)
    page.object_list = sheets_of(member, list(page))
    return page
