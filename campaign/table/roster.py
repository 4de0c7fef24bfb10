"""A fight's combatants with their names and characters, and whose turn comes when."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.campaigns.models import Campaign
from campaign.campaigns.statements import compiled
from campaign.characters.models import Character
from campaign.game import words
from campaign.game.counters import Counters
from campaign.table.line_up import Combatant, Foe, LineUp


def numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number else name


def head_names(line_up: LineUp) -> dict[int, str]:
    """By id, as the GM knows them. The only one of its kind needs no number."""
    kinds = Counter(map(line_up.kind, line_up.heads))
    return {
        it.id: numbered(
            line_up.own_name(it) or words.TIERS.label(line_up.foe(it)["tier"]),
            it.number if kinds[line_up.kind(it)] > 1 else 0,
        )
        for it in line_up.heads
    }


@dataclass(eq=False)
class Row:
    combatant: Combatant
    name: str
    counters: Counters
    character: Character | None = None
    foe: Foe | None = None
    own_name: str = ""
    seen_number: int = 0

    @property
    def id(self) -> int:
        return self.combatant.id

    @property
    def key(self) -> str:
        return f"row-{self.id}"

    @property
    def creature(self) -> int | None:
        return self.combatant.creature

    @property
    def present(self) -> bool:
        return not self.character or self.character.present

    @property
    def standing(self) -> bool:
        return (
            self.present and not self.character.collapsed if self.character else self.combatant.standing > 0
        )

    @property
    def played(self) -> bool:
        return bool(self.character and self.character.player_id)

    @property
    def seen(self) -> bool:
        """A character that nobody plays is the GM's secret, like a foe."""
        return self.played or bool(self.combatant.seen)

    @property
    def seen_name(self) -> str:
        return self.name if self.character else numbered(self.own_name or _("A foe"), self.seen_number)

    @property
    def spent(self) -> bool:
        """Its main counter has run out and it still stands: the page asks, and decides nothing."""
        main = self.counters[0] if self.counters else None
        # One of the campaign's that the sheet has yet to fill in has not run out.
        filled = main in (self.character or self.combatant).counters
        return bool(main and filled and self.standing and main["value"] <= 0)


@compiled(only=("campaign", "name", "player", "present", "collapsed", "counters"))
def _party(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, retired=False)


class Roster:
    """One query, however many heads there are."""

    def __init__(self, fight: Any, campaign: Campaign, loaded: Iterable[Character] | None = None) -> None:
        """`loaded` spares that query, and has all who have not retired."""
        if loaded is None:
            loaded = _party(campaign.pk)
        party = {it.pk: it for it in loaded}
        self.fight, self.line_up = fight, LineUp(fight, party)
        names, numbers = head_names(self.line_up), self.line_up.seen_numbers()
        self.all = [
            Row(it, character.name, campaign.counters_of(character), character)
            if (character := party.get(it.character or 0))
            else Row(
                it,
                names[it.id],
                it.counters,
                foe=self.line_up.foe(it),
                own_name=self.line_up.own_name(it),
                seen_number=numbers.get(it.id, 0),
            )
            for it in self.line_up.all
        ]
        if fight.order and not fight.combatants:
            self._follow_list(fight.order)

    def _follow_list(self, order: list[dict[str, Any]]) -> None:
        """Before it had combatants, a fight kept its turn order as a list of names."""
        places = {row["name"]: place for place, row in reversed(list(enumerate(order)))}
        self.all.sort(key=lambda it: places.get(it.name, places.get(it.own_name, len(order))))
        self.line_up.all = [it.combatant for it in self.all]

    @property
    def rows(self) -> list[Row]:
        """Whoever is away keeps a place for coming back, and has no row."""
        return [it for it in self.all if it.present]

    def get(self, combatant_id: int | None) -> Row | None:
        return next((it for it in self.all if it.id == combatant_id), None)

    def row(self, combatant_id: int) -> Row:
        if row := self.get(combatant_id):
            return row
        raise Http404

    @property
    def acting(self) -> Row | None:
        return self.get(self.fight.turn)

    @property
    def seen_acting(self) -> Row | None:
        """While someone unseen acts, the players' marker stays where it was."""
        marked = (self.acting, self.get(self.fight.seen_turn))
        return next((it for it in marked if it and it.seen), None)

    def still_to_act(self) -> list[Row]:
        after = self.all.index(self.acting) + 1 if self.acting else 0
        return [it for it in self.all[after:] if it.standing]

    @property
    def acting_foe(self) -> Row | None:
        """Or else the next one to act."""
        rows = (self.acting, *self.still_to_act(), *self.all)
        return next((it for it in rows if it and it.foe and it.standing), None)

    def marking(self, row: Row | None, *, new_round: bool = False) -> dict[str, int | None]:
        """The fight's columns that give `row` the turn."""
        seen = row if not row or row.seen else self.seen_acting
        if row and not row.seen and (new_round or not seen):
            # A new round with no move of their marker would tell the players that someone acts first.
            seen = next((it for it in self.all if it.standing and it.seen), None)
        return {"turn": row.id if row else None, "seen_turn": seen.id if seen else None}
