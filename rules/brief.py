"""What the generator is asked for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rules import limits
from rules.bands import Band
from rules.encounter import Encounter
from rules.errors import as_names, as_word, as_words, require_within, settle
from rules.power import Member, Side, Tier

USUAL_MAX_FOES = 20


class Shape(StrEnum):
    LONE = "lone"
    LEADER = "leader"
    EQUALS = "equals"
    HORDE = "horde"


@dataclass(frozen=True, slots=True)
class Kind:
    """A foe that may be drawn. `id` is the caller's, to know it again by."""

    tier: Tier
    ranged: bool = False
    name: str = ""
    tags: Collection[str] = ()
    id: int | None = None

    def __post_init__(self) -> None:
        settle(self, tier=as_word("tier", Tier, self.tier), tags=as_names("tags", self.tags))

    def member(self, count: int = 1) -> Member:
        return Member(self.tier, count, self.ranged, name=self.name)


@dataclass(frozen=True, slots=True)
class Brief:
    """The members of `foes` are the pinned ones, and count toward `max_foes`.

    With no `bestiary` the foes are bare tiers. `tiers`, `ranged` and `tag` narrow only what is drawn.
    """

    party: Side
    band: Band
    foes: Side = field(default_factory=Side)
    shape: Shape | None = None
    bestiary: Sequence[Kind] | None = None
    tiers: Collection[Tier] = tuple(Tier)
    ranged: bool | None = None
    tag: str | None = None
    max_foes: int = USUAL_MAX_FOES
    seed: int = 0

    def __post_init__(self) -> None:
        Encounter(self.party, self.foes)
        require_within("max_foes", self.max_foes, limits.GENERATED_FOES)
        require_within("seed", self.seed, limits.SEED)
        tiers = as_words("tiers", Tier, self.tiers)
        settle(
            self,
            band=as_word("band", Band, self.band),
            shape=None if self.shape is None else as_word("shape", Shape, self.shape),
            bestiary=None if self.bestiary is None else tuple(self.bestiary),
            tiers=tuple(tier for tier in Tier if tier in tiers),
        )

    @property
    def room(self) -> int:
        """How many heads may join the pinned ones."""
        return self.max_foes - sum(member.count for member in self.foes.members)

    def kinds(self) -> list[Kind]:
        """What may be drawn. A bare tier shoots only where that is asked for, or counts for something."""
        if self.bestiary is None:
            either = (False, True) if self.foes.free_ranged_rounds else (False,)
            abilities = either if self.ranged is None else (self.ranged,)
            return [Kind(tier, ranged) for tier in self.tiers for ranged in abilities]
        return [
            kind
            for kind in self.bestiary
            if kind.tier in self.tiers
            and self.ranged in (None, kind.ranged)
            and (self.tag is None or self.tag in kind.tags)
        ]
