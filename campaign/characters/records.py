"""A sheet's rows in the history. Its player is told of a change only if what they know differs."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import deepcopy
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns import content, history
from campaign.characters import access, change_names, sheets
from campaign.characters.models import Character, Held, Possession, Stashed
from campaign.characters.turn import may_be_shown_acting
from campaign.core.models import fields_of
from campaign.core.text import isolate
from campaign.items.models import Item


class _OfSheet(history.Record):
    @property
    def character(self) -> Character:
        character: Character = self.row.character
        return character

    def known(self) -> object:
        """This row's part of the `Sheet` that its player gets."""
        raise NotImplementedError

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        raise NotImplementedError

    @property
    def exists(self) -> bool:
        return self.row.pk is not None and not self.row._state.adding

    @contextmanager
    def watched(self) -> Iterator[None]:
        player, before = self.character.player_id, self.known()
        yield
        if self.known() != before:
            live.notify(self.character.campaign_id, filter(None, {player, self.character.player_id}))
        if player and player != self.character.player_id and self.exists:
            history.keep_for_gms(self.character)

    def subject(self) -> str:
        return history.Record(self.character, self.member).subject()

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        what = "; ".join(self.phrases(before, after))
        return _("%(name)s: %(what)s") % {"name": isolate(self.character.name), "what": what}

    def require_may_restore(self, values: dict[str, Any]) -> None:
        if not (self.member.is_gm or self.covered):
            access.require_editable(self.member, self.row, values)
        if not self.exists:
            content.require_room(type(self.row).objects.filter(character=self.character))


class CharacterRecord(_OfSheet):
    @property
    def character(self) -> Character:
        character: Character = self.row
        return character

    @contextmanager
    def watched(self) -> Iterator[None]:
        power = attrgetter("pk", "retired", "ranged", "exhaustion", "present", "collapsed")
        identity = attrgetter("pk", "name", "retired", "player_id")
        before, was, shared = power(self.row), identity(self.row), self._known_to_all()
        with super().watched():
            yield
        if self._known_to_all() != shared:
            live.notify_everyone(self.row.campaign_id)
        played = bool(was[-1] or self.row.player_id)
        if (
            was[0]
            and identity(self.row) != was
            and may_be_shown_acting(self.row.campaign_id, was[0], played=played)
        ):
            live.notify_everyone(self.row.campaign_id, live.Topic.FIGHT)
        if power(self.row) != before:
            history.recheck(self.row.campaign_id)

    def _known_to_all(self) -> object:
        return (self.row.name, self.row.picture_id) if self.exists and access.in_party(self.row) else None

    def known(self) -> object:
        names = (field.attname for field in fields_of(Character) if field.name != "gm_notes")
        return deepcopy([getattr(self.row, name) for name in names])

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        return change_names.of_character(before, after)


def _as_known(held: Held) -> list[sheets.KnownItem]:
    views = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            views.append(sheets.known_item(held, secrets=False))
    return views


@contextmanager
def _watching(held: QuerySet[Any]) -> Iterator[list[QuerySet[Any]]]:
    """Thousands may hold an item, so each way of knowing it is read once. Fills in the lots that differ."""
    ways = list(held.order_by().values("item_id", "identified", "revealed").distinct())

    def known() -> list[object]:
        items = Item.objects.prefetch_related("effect_rows").in_bulk({way["item_id"] for way in ways})
        return [
            _as_known(
                Possession(item=items[way["item_id"]], identified=way["identified"], revealed=way["revealed"])
            )
            for way in ways
        ]

    before, differing = known(), list[QuerySet[Any]]()
    yield differing
    differing += [
        held.filter(**way) for way, old, new in zip(ways, before, known(), strict=True) if old != new
    ]


@contextmanager
def watching_holders(entries: QuerySet[Any]) -> Iterator[None]:
    """For a change to items."""
    with _watching(
        Possession.objects.filter(item__in=list(entries.values_list("pk", flat=True)))
    ) as differing:
        yield
    for lots in differing:
        holders = lots.exclude(character__player=None)
        for campaign_id, player_id in holders.values_list("character__campaign", "character__player"):
            live.notify(campaign_id, [player_id])


@contextmanager
def watching_stashes(entries: QuerySet[Any]) -> Iterator[None]:
    with _watching(Stashed.objects.filter(item__in=list(entries.values_list("pk", flat=True)))) as differing:
        yield
    for campaign_id in {it for lots in differing for it in lots.values_list("campaign", flat=True)}:
        live.notify_everyone(campaign_id)


class _OfLot(history.Record):
    joined = ("item",)

    def known(self) -> object:
        if self.row.pk is None or self.row._state.adding:
            return None
        # Read afresh, since it may be the item that changed.
        rows = type(self.row).objects.filter(pk=self.row.pk).select_related("item")
        return [_as_known(row) for row in rows.prefetch_related("item__effect_rows")]

    def companions(self, changed: Collection[str]) -> Collection[str]:
        """Pieces must not come back into a lot that has changed, nor a charge into more pieces."""
        if "quantity" in changed:
            return ("item_id", "name", "identified", "revealed", "spent")
        return ("quantity",) if {"item_id", "name", "spent"} & set(changed) else ()

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        name = sheets.known_name(self.row, secrets=self.member.is_gm)
        return change_names.of_possession(name, before, after)

    def _require_may_rename(self, values: dict[str, Any]) -> None:
        if "name" in values and not self.covered:
            access.require_right(access.gear_rights(self.member).edit)
            self.covered = True


class PossessionRecord(_OfLot, _OfSheet):
    def require_may_restore(self, values: dict[str, Any]) -> None:
        self._require_may_rename(values)
        super().require_may_restore(values)


class StashedRecord(_OfLot):
    @contextmanager
    def watched(self) -> Iterator[None]:
        before = self.known()
        yield
        if self.known() != before:
            live.notify_everyone(self.row.campaign_id)

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        what = "; ".join(self.phrases(before, after))
        return _("%(name)s: %(what)s") % {"name": _("The party's stash"), "what": what}

    def require_may_restore(self, values: dict[str, Any]) -> None:
        self._require_may_rename(values)
        if not self.covered:
            super().require_may_restore(values)
        if self.row._state.adding:
            content.require_room(self.member.campaign.stash.all())


class ConditionRecord(_OfSheet):
    def known(self) -> object:
        return deepcopy(sheets.known_condition(self.row)) if self.exists and not self.row.hidden else None

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        return change_names.of_condition(self.row, before, after)


class TieRecord(history.Record):
    @contextmanager
    def watched(self) -> Iterator[None]:
        yield
        live.notify_everyone(self.row.campaign_id)

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        return f"{self.row}: {'; '.join(change_names.of_tie(after))}"


class SavedConditionRecord(history.Record):
    def watched(self) -> AbstractContextManager[None]:
        return nullcontext()

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        what = "; ".join(change_names.of_condition(self.row, before, after))
        return _("%(name)s: %(what)s") % {"name": _("Saved conditions"), "what": what}

    def require_may_restore(self, values: dict[str, Any]) -> None:
        super().require_may_restore(values)
        if not self.member.campaign.saved_conditions.filter(pk=self.row.pk).exists():
            content.require_room(self.member.campaign.saved_conditions.all())
