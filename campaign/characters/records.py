"""A sheet's rows in the history. Its player is told of a change only if what they know differs."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.campaigns import history
from campaign.characters import access, change_names, sheets
from campaign.characters.models import Character, Condition, Possession
from campaign.core import live
from campaign.core.text import isolate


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
            live.tell(self.character.campaign_id, filter(None, {player, self.character.player_id}))
        if player and player != self.character.player_id and self.exists:
            history.keep_for_gms(self.character)

    def subject(self) -> str:
        return history.Record(self.character, self.member).subject()

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        what = "; ".join(self.phrases(before, after))
        return _("%(name)s: %(what)s") % {"name": isolate(self.character.name), "what": what}

    def require_may_restore(self, values: dict[str, Any]) -> None:
        if not self.member.is_gm:
            access.require_editable(self.member, self.row, values)


@history.recorded_as(Character)
class CharacterRecord(_OfSheet):
    @property
    def character(self) -> Character:
        character: Character = self.row
        return character

    def known(self) -> object:
        names = (field.attname for field in Character._meta.concrete_fields if field.name != "gm_notes")
        return deepcopy([getattr(self.row, name) for name in names])

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        return change_names.of_character(before, after)


@history.recorded_as(Possession)
class PossessionRecord(_OfSheet):
    def known(self) -> object:
        # Read afresh, since it may be the item that changed.
        rows = Possession.objects.filter(pk=self.row.pk).select_related("item")
        held = list(rows.prefetch_related("item__effect_rows")) if self.exists else []
        views = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                views += [sheets.known_item(row, secrets=False) for row in held]
        return views

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        name = sheets.known_name(self.row, secrets=self.member.is_gm)
        return change_names.of_possession(name, before, after)


@history.recorded_as(Condition)
class ConditionRecord(_OfSheet):
    def known(self) -> object:
        return deepcopy(sheets.known_condition(self.row)) if self.exists and not self.row.hidden else None

    def phrases(self, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
        return change_names.of_condition(self.row, before, after)
