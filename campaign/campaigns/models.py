import secrets
from dataclasses import fields
from functools import cached_property
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import rules
from campaign.accounts.models import User
from campaign.core import db
from campaign.core.models import filled
from campaign.core.vocabulary import Terms, Vocabulary
from campaign.game import words
from campaign.game.free_rows import led_by

GM, PLAYER = "gm", "player"
MEMBER_ROLES: Vocabulary[str] = Vocabulary({PLAYER: _("Player"), GM: _("GM")})
HOUSE_RULES = [field.name for field in fields(rules.HouseRules)]
# Those that the rating calculator offers, beside the exhaustion penalties.
ROLL_RULES = ["bonus_cap", "crude_on_saves", "average_rounding", "luck_applies"]
PLAYER_RIGHTS = [
    "players_make_characters",
    "players_edit_scores",
    "players_edit_state",
    "players_edit_gear",
    "players_hand_over",
    "players_take_from_stash",
]
SHEET_ROWS = ["sheet_counters", "sheet_fields"]
_BOOK = rules.HouseRules()


def built_in_skills() -> list[str]:
    return list(words.SKILLS)


def built_in_tags() -> list[str]:
    return list(words.TAGS)


def book_exhaustion_penalties() -> list[int]:
    return list(_BOOK.exhaustion_penalties)


class Campaign(models.Model):
    name = db.NameField(_("Campaign name"))
    created_at = models.DateTimeField(auto_now_add=True)
    skills = db.TermsField(_("Skills"), words=words.SKILLS, default=built_in_skills)
    tags = db.TermsField(_("Tags"), words=words.TAGS, default=built_in_tags)
    sheet_counters = db.TermsField(
        _("Counters on every sheet"),
        help_text=_("With commas between them: hit points, mana. A fight shows the first."),
    )
    sheet_fields = db.TermsField(
        _("Fields on every sheet"), help_text=_("With commas between them: class, level.")
    )

    players_make_characters = db.YesNoField(_("Make their own characters"), default=True)
    players_edit_scores = db.YesNoField(
        _("Change their attributes, skills, luck modifier and armour"), default=True
    )
    players_edit_state = db.YesNoField(
        _("Set their exhaustion and presence, and choose what to wear"), default=True
    )
    players_edit_gear = db.YesNoField(_("Add and spend plain gear and money"), default=True)
    players_hand_over = db.YesNoField(_("Hand gear to each other, and put it in the stash"), default=True)
    players_take_from_stash = db.YesNoField(_("Take from the party's stash"), default=True)

    bonus_cap = db.YesNoField(
        _("Cap bonuses"),
        default=_BOOK.bonus_cap,
        help_text=_("Only the highest general and the highest specific bonus count."),
    )
    crude_on_saves = db.YesNoField(
        _("Crude rolls on saves"),
        default=_BOOK.crude_on_saves,
        help_text=_(
            "A save in a skill that the character lacks takes the crude penalty. The book advises against it."
        ),
    )
    average_rounding = db.WordField(
        _("An average of two attributes rounds"), words=words.ROUNDINGS, default=_BOOK.average_rounding
    )
    luck_applies = db.WordField(
        _("The luck modifier applies to"), words=words.LUCK_APPLIES, default=_BOOK.luck_applies
    )
    exactly_75 = db.WordField(
        _("An encounter of exactly 75 percent is"), words=words.EXACTLY_75, default=_BOOK.exactly_75
    )
    exhaustion_penalties = ArrayField(
        db.NumberField(allowed=rules.limits.EXHAUSTION_PENALTY),
        default=book_exhaustion_penalties,
    )
    hold_verdicts = db.YesNoField(
        _("Hold verdicts"),
        default=_BOOK.hold_verdicts,
        help_text=_("Players see no verdict until the GM gives it."),
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            filled("name"),
            models.CheckConstraint(
                condition=models.Q(
                    exhaustion_penalties__len=3,
                    exhaustion_penalties__contained_by=list(rules.limits.EXHAUSTION_PENALTY),
                ),
                name="campaigns_campaign_exhaustion_penalties",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def house_rules(self) -> rules.HouseRules:
        return rules.HouseRules(**{name: getattr(self, name) for name in HOUSE_RULES})

    def counters_of(self, character: Any) -> list[dict[str, Any]]:
        return led_by(self.sheet_counters, character.counters, value=0, maximum=None)

    def fields_of(self, character: Any) -> list[dict[str, Any]]:
        return led_by(self.sheet_fields, character.free_fields, value="")

    def skill_terms(self) -> Terms:
        return Terms(words.SKILLS, self.skills)

    def tag_terms(self) -> Terms:
        return Terms(words.TAGS, self.tags)


class Member(models.Model):
    """A trigger, in the migration `keep_a_gm`, refuses to commit a campaign that has lost its last GM."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = db.WordField(words=MEMBER_ROLES, max_length=10)
    # For one request: the GM who is viewing the site as this player.
    viewer: "Member | None" = None

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_membership_a_campaign")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == GM

    @property
    def view_as_url(self) -> str:
        return f"/as/{self.pk}/campaigns/{self.campaign_id}/"


def new_code() -> str:
    return secrets.token_urlsafe(16)


class Invite(models.Model):
    """One link serves a whole group, until it expires or is revoked by deleting it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    created_by = models.ForeignKey(Member, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=32, unique=True, default=new_code)
    role = db.WordField(_("Joins as"), words=MEMBER_ROLES, max_length=10)
    expires_at = models.DateTimeField()
    # Those who have lost their place or their role since it was made, and may have kept the link.
    barred = models.ManyToManyField(User, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = []

    def __str__(self) -> str:
        return f"{self.campaign}: {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])

    @cached_property
    def expired(self) -> bool:
        return self.expires_at <= timezone.now()


def unordered_id() -> int:
    # Small enough for JavaScript's numbers.
    return secrets.randbelow(2**53 - 1) + 1


class Change(models.Model):
    """One entry of the history: all that one request did, which is undone together."""

    # A gap between serial numbers would tell a player that the GM did something in secret.
    id = models.BigIntegerField(primary_key=True, default=unordered_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="changes", db_index=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="changes", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    username = models.CharField(max_length=150, help_text="Kept for when the member has left.")
    at = models.DateTimeField(db_default=Now())
    gm_only = models.BooleanField(help_text="Made as a GM, or to a sheet that has since changed hands.")
    is_undo = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-at"]
        indexes = [models.Index(fields=["campaign", "-at"]), models.Index(fields=["member", "-at"])]

    def __str__(self) -> str:
        return f"{self.username}, {self.at}"


class Edit(models.Model):
    """What a change did to one row. Making a row has no `before`, and deleting one no `after`."""

    change = models.ForeignKey(Change, models.CASCADE, related_name="edits")
    model = models.CharField(max_length=100)
    row_id = models.BigIntegerField()
    subject = models.CharField(max_length=120, db_index=True, help_text="Whose history shows it.")
    before = models.JSONField()
    after = models.JSONField()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["row_id", "model"])]

    def __str__(self) -> str:
        return f"{self.model} {self.row_id}"
