"""The sample's first evening, played through the services and then moved to last week."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import DateTimeField
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.adventures.models import Scene
from campaign.adventures.services import treasure
from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.catalogues.services import create_entry
from campaign.characters import gear
from campaign.characters.models import FOUND, Character, Move
from campaign.characters.services import count
from campaign.evenings.models import Note
from campaign.evenings.services.evenings import change_evening, set_next
from campaign.evenings.services.gathering import gather
from campaign.evenings.services.notes import add_note
from campaign.game.counters import Amount
from campaign.home.sample import world
from campaign.home.sample.preparation import create_sample
from campaign.items.models import Item
from campaign.journal import showing
from campaign.journal.models import Page, Showing
from campaign.table import access
from campaign.table.models import Fight, Roll, RollCall, Visit
from campaign.table.services import fights, rolls
from rules import READY_MADE, Dice

LENGTH = timedelta(hours=3)


def create_played_sample(gm_user: User, player_users: Sequence[User] = ()) -> Member:
    with history.atomic() as draft:
        gm = create_sample(gm_user, player_users)
        adventure = gm.campaign.adventures.get()
        world.fill_cards(gm)
        handouts = world.write_journal(gm)
        world.annotate(gm, adventure)
        party = list(gm.campaign.characters.order_by("id"))
        _pack(gm, party)
        _play(gm, party, list(adventure.scenes.all()), handouts)

        # In UTC, which makes it evening in Israel and in Europe.
        tonight = timezone.now().replace(hour=17, minute=30, second=0, microsecond=0)
        _move_play_to(gm, tonight - timedelta(days=4))
        _write_up(gm)
        set_next(gm, {"at": tonight + timedelta(days=3), "place": _("At Dana's")})
        # Or the table would open with an offer to undo all of it.
        draft.edits.clear()
    return gm


def _pack(gm: Member, party: list[Character]) -> None:
    kariol, noa, dana, itai = party
    gear.add_plain(gm, kariol, [(_("Longbow"), 1), (_("Gold"), 12)])
    gear.add_plain(gm, noa, [(_("Notebook and ink"), 1), (_("Gold"), 20)])
    gear.add_plain(gm, dana, [(_("War hammer"), 1), (_("Torch"), 2)])
    gear.add_plain(gm, itai, [(_("Sling"), 1), (_("Lockpicks"), 1)])
    gear.add_plain(gm, None, [(_("Rope"), 1), (_("Torch"), 4), (_("A day's food"), 8)])
    # They came with all this, so it is no part of the evening.
    Move.objects.filter(campaign=gm.campaign).delete()


def _play(gm: Member, party: list[Character], scenes: list[Scene], handouts: world.Handouts) -> None:
    kariol, noa, dana, itai = party
    lookouts, bridge, pool = scenes[:3]

    showing.show_page(gm, handouts.herbalist)
    _call(gm, {itai: 9}, name=_("Win Bruria's trust"), check=READY_MADE["persuade"], dice=Dice(2, 12))
    showing.show_page(gm, handouts.torn_map)
    add_note(
        gm, text=_("Dana promised [[Old Bruria]] to bring the boy home before the new moon."), shared=True
    )

    _fight(gm, lookouts, rounds=2)
    showing.show_page(gm, handouts.letter, [kariol.pk])
    add_note(gm, text=_("One goblin was let go, and will warn the [[Stone priest]]."))

    fights.set_stage(gm, {"scene": bridge})
    _call(gm, {kariol: 14, noa: 12, dana: 7, itai: 11}, prepared=bridge.checks.get())
    add_note(gm, text=_("Noa fell because of the [[Ring of the drowned scholar]]. Nobody suspects it yet."))
    _fight(gm, bridge, rounds=4)
    for character, lost in ((kariol, 7), (noa, 5), (dana, 16)):
        count(gm, character, _("Hit points"), Amount(-lost))
    count(gm, kariol, _("Arrows"), Amount(-6))
    treasure.give(gm, bridge.treasure.get(), None)
    gear.give(gm, None, _lantern(gm), identified=False, kind=FOUND)

    fights.set_stage(gm, {"scene": pool})


def _call(gm: Member, totals: dict[Character, int], **check: Any) -> None:
    call = rolls.call_for(gm, list(totals), **check)
    for character, total in totals.items():
        made, _new = rolls.roll(gm, access.roll_call(gm, call.pk), character.pk, total)
        rolls.give_verdict(gm, made)
    rolls.dismiss(gm, call)


def _fight(gm: Member, scene: Scene, rounds: int) -> None:
    fight = fights.start(gm, scene.encounter)
    fights.change(gm, fight, {"foes": [foe | {"revealed": True} for foe in fight.foes]})
    fights.change(gm, fight, {"foes": [foe | {"down": foe["count"]} for foe in fight.foes], "round": rounds})
    fights.end(gm, fight, outcome="won")


def _lantern(gm: Member) -> Item:
    return create_entry(
        Item,
        gm,
        name=_("Frost lantern"),
        appearance=_("A lantern of blue glass"),
        description=_("Each charge freezes a pool of water, or puts out a fire of any size."),
        charges=3,
        sample=True,
    )


def _move_play_to(gm: Member, start: datetime) -> None:
    """Spreads every moment of it over an evening, in the same order."""
    tables: list[tuple[Any, list[Any], list[str]]] = [
        (model, list(model._default_manager.filter(campaign=gm.campaign)), _times_of(model))
        for model in (Page, Showing, RollCall, Roll, Visit, Fight, Move, Note)
    ]
    cells = [(row, name) for _model, rows, names in tables for row in rows for name in names]
    moments = sorted({getattr(row, name) for row, name in cells} - {None})
    moved = {at: start + LENGTH * place / len(moments) for place, at in enumerate(moments)}
    for row, name in cells:
        setattr(row, name, moved.get(getattr(row, name)))
    for model, rows, names in tables:
        model._default_manager.bulk_update(rows, names)
    gm.campaign.evenings.all().delete()
    gather(gm)


def _times_of(model: Any) -> list[str]:
    return [it.name for it in model._meta.get_fields() if isinstance(it, DateTimeField)]


def _write_up(gm: Member) -> None:
    recap = _(
        "The stream of [[Millbrook]] runs warm, and [[Old Bruria]] has lost her apprentice. "
        "With [[Bruria's map]] we found the crack in the hill, surprised its lookouts, and fought our way "
        "over a rope bridge. Noa crossed it by swimming. We stopped at a quiet pool, where the map ends."
    )
    change_evening(gm, gm.campaign.evenings.get(), {"name": _("Into the hill"), "recap": recap})
