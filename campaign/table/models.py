from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.adventures.models import Scene
from campaign.campaigns.models import Campaign, Member
from campaign.characters.models import ROUNDS, Character
from campaign.characters.stored_checks import StoredCheck
from campaign.core import db
from campaign.core.text import isolate
from campaign.core.vocabulary import Vocabulary
from campaign.encounters.models import SIDE_COLUMNS, Encounter
from campaign.encounters.plans import Plan
from campaign.game import words
from rules import limits

OUTCOMES: Vocabulary[str] = Vocabulary(
    {
        "won": _("Victory"),
        "survived": _("Held out"),
        "avoided": _("Avoided"),
        "escaped": _("Escape"),
        "lost": _("Defeat"),
        "other": _("Something else"),
    }
)

# The calls that have a consequence, which the GM has not put away.
UNDISMISSED = models.Q(dismissed=False) & ~models.Q(on_failure="", condition=None)


class RollCall(StoredCheck):
    """A check that some characters are to roll. It never changes, so its rolls stay true to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roll_calls")
    characters = models.ManyToManyField(Character, related_name="roll_calls")
    created_at = models.DateTimeField(default=timezone.now)
    blind = db.YesNoField(_("Blind"))
    hold = db.YesNoField(_("Hold verdicts"))
    open = models.BooleanField(default=True, help_text="Whether someone has yet to roll.")
    cancelled_at = models.DateTimeField(null=True)
    dismissed = models.BooleanField(default=False, help_text="The GM is done with its consequence.")
    own = models.BooleanField(default=False, help_text="Rolled from a sheet, with no call from the GM.")
    key = models.CharField(max_length=100, blank=True, help_text="Makes a repeated request the same roll.")

    # Set by `access`, as far as the member may know them.
    loaded_characters: list[Character] | None = None
    loaded_rolls: "list[Roll] | None" = None

    class Meta(StoredCheck.Meta):
        ordering = ["id"]
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(open=True), name="open_roll_calls"),
            models.Index(fields=["campaign"], condition=UNDISMISSED, name="undismissed_roll_calls"),
        ]
        constraints = [
            *StoredCheck.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=~models.Q(key=""), name="one_roll_a_key"
            ),
        ]

    @property
    def called(self) -> Iterable[Character]:
        return self.characters.all() if self.loaded_characters is None else self.loaded_characters

    @property
    def answers(self) -> "Iterable[Roll]":
        return self.rolls.all() if self.loaded_rolls is None else self.loaded_rolls


class Roll(models.Model):
    """A roll as it was, whatever changes later: in truth, and as its character knew it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    call = models.ForeignKey(RollCall, models.CASCADE, related_name="rolls", db_index=False)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="rolls", db_index=False)
    character_name = db.NameField()
    attempt = models.PositiveSmallIntegerField(default=1)
    retried = models.BooleanField(default=False, help_text="Whether the GM granted another try after it.")
    by_gm = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    faces = ArrayField(models.PositiveSmallIntegerField(), default=list, help_text="Empty for real dice.")
    total = models.PositiveSmallIntegerField()
    success = models.BooleanField()
    held = models.BooleanField(default=False)
    verdict_at = models.DateTimeField(null=True, help_text="When the GM gave a verdict that was held.")
    condition_given = models.BooleanField(default=False, help_text="That of its call, for failing.")
    breakdown = models.JSONField(help_text="The true rating, its verdict, and its lines in each language.")
    known_breakdown = models.JSONField(
        null=True, help_text="The same as the character knew it, if that differs."
    )

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["campaign", "-id"], name="rolls_newest_first"),
            models.Index(fields=["campaign", "created_at"], name="rolls_by_time"),
            models.Index(fields=["character", "-id"], name="rolls_of_a_character"),
            models.Index(fields=["campaign"], condition=models.Q(held=True), name="held_rolls"),
            models.Index(
                fields=["character", "verdict_at"],
                condition=models.Q(verdict_at__isnull=False),
                name="late_verdicts",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["call", "character", "attempt"], name="one_roll_a_try")
        ]

    def __str__(self) -> str:
        return self.character_name

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        """The history has only its `condition_given`, so that an undo offers the condition again."""
        given = after.get("condition_given")
        line = (
            _("%(name)s: the consequence of %(check)s given")
            if given
            else _("%(name)s: the consequence of %(check)s taken back")
        )
        return line % {"name": isolate(self.character_name), "check": isolate(self.call)}

    def watched(self) -> AbstractContextManager[None]:
        return nullcontext()


class Throw(models.Model):
    """Plain dice, as they fell. A private one is for the GMs and the member who threw."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="throws", db_index=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="throws")
    by_gm = models.BooleanField(default=False)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="throws")
    character_name = db.NameField(blank=True)
    name = db.NameField(_("Name"), blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    dice = db.NameField(max_length=limits.THROW_LENGTH)
    faces = ArrayField(models.PositiveSmallIntegerField())
    total = models.IntegerField()
    private = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "-id"], name="throws_newest_first")]

    def __str__(self) -> str:
        return self.dice


class CreatureRoll(models.Model):
    """The GM's roll for a creature, as it was. A private one is for the GMs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="creature_rolls", db_index=False)
    creature_name = db.NameField()
    number = models.PositiveIntegerField(default=0, help_text="Of the head, which would tell of unseen ones.")
    names = models.JSONField(help_text="The check's description, in each language.")
    created_at = models.DateTimeField(default=timezone.now)
    dice_count = db.NumberField(allowed=limits.DICE_COUNT)
    dice_sides = db.NumberField(allowed=limits.DICE_SIDES)
    faces = ArrayField(models.PositiveSmallIntegerField(), default=list, help_text="Empty for real dice.")
    total = models.PositiveSmallIntegerField()
    breakdown = models.JSONField(help_text="As a character's roll has.")
    private = models.BooleanField(default=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "-id"], name="creature_rolls_newest_first")]
        constraints = []

    def __str__(self) -> str:
        return self.creature_name


class Stage(models.Model):
    """Where the evening stands."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="stage")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    # Markdown that stood before the players when there was no journal. See services/shown_text.py.
    shown_text = db.TextField()

    def __str__(self) -> str:
        return str(self.campaign)


class Visit(models.Model):
    """The table went to a scene."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="visits", db_index=False)
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="visits")
    name = db.NameField(help_text="For when the scene is gone.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["campaign", "created_at"], name="visits_by_time")]

    def __str__(self) -> str:
        return self.name


class Fight(models.Model):
    """An encounter being played, and afterwards its record. It works on a copy of the plan."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="fights")
    name = db.NameField()
    plan = models.JSONField(default=dict, help_text="The encounter's plan when it started.")
    outside = models.JSONField(default=dict, help_text="The plan's outside conditions that were set anew.")
    started_at = models.DateTimeField(default=timezone.now)
    planned_band = db.WordField(words=words.BANDS, blank=True)
    start_band = db.WordField(words=words.BANDS, blank=True)

    foes = models.JSONField(
        default=list, help_text="A plan's rows, with how many are down or fled, and revealed."
    )
    combatants = models.JSONField(default=list, help_text="In turn order. Read them through a `Roster`.")
    last_combatant = models.PositiveIntegerField(default=0, help_text="The highest id that a row has had.")
    turn = models.PositiveIntegerField(null=True, help_text="The combatant who acts.")
    seen_turn = models.PositiveIntegerField(null=True, help_text="The one who acts, as players see it.")
    round = db.NumberField(_("Rounds"), allowed=ROUNDS, default=1)
    # For a fight to survive.
    last_round = db.NumberField(allowed=ROUNDS, null=True)
    hint_given = models.BooleanField(default=False)
    order = models.JSONField(
        default=list, help_text="A hand-ordered list: rows of a name and a free counter."
    )

    # Empty while it runs.
    outcome = db.WordField(_("Outcome"), words=OUTCOMES, blank=True)
    counts = db.YesNoField(_("It counts toward exhaustion"), default=True)
    notes = db.TextField(_("Notes"), rows=2)
    collapsed = models.JSONField(default=list, help_text="Who collapsed in it, and whether players saw them.")

    # By the history: an undo must not free an id either, or a late tap could reach the next row to have it.
    UNRECORDED = ("last_combatant",)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "started_at"], name="fights_by_time")]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(outcome=""), name="one_running_fight"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def conditions(self) -> dict[str, Any]:
        """Both sides' outside conditions as they are now, under the plan's names."""
        plan = Plan.of(self.plan | self.outside)
        return {name: getattr(plan, name) for name in SIDE_COLUMNS}

    @property
    def next_round(self) -> int:
        return self.round + 1

    @property
    def moment(self) -> str:
        return f"{self.round}-{self.turn or 0}"

    @property
    def rounds_left(self) -> int | None:
        """This round included."""
        return None if self.last_round is None else max(self.last_round - self.round + 1, 0)
