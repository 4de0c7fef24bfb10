"""What the sample's GM wrote before the first evening: the journal, the maps and the creatures' cards."""

from pathlib import Path
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaign.adventures.models import Adventure
from campaign.adventures.services import add_treasure, change_adventure, change_scene
from campaign.campaigns.models import Member
from campaign.catalogues.services import change_entry
from campaign.journal.models import Page
from campaign.journal.services import create_page
from campaign.pictures import encoding, reading
from campaign.pictures.models import Picture
from campaign.pictures.services import store


class Handouts(NamedTuple):
    herbalist: Page
    torn_map: Page
    letter: Page


def _picture(gm: Member, name: str) -> Picture:
    """Drawn by `scripts/draw_sample_maps.py`. A site that is full of pictures still gets its sample."""
    with (Path(__file__).parent / name).open("rb") as file:
        return store(gm, encoding.drawn(reading.opened(file), file), limited=False)


def write_journal(gm: Member) -> Handouts:
    def page(kind: str, name: str, text: str, **fields: Any) -> Page:
        return create_page(gm, kind=kind, name=name, text=text, **fields)

    page(
        "place",
        _("Millbrook"),
        _(
            "Thirty roofs and a mill, a day's walk from anywhere. Since spring the stream has run warm, "
            "and moss grows on the bread overnight.\n\n"
            "- [[Old Bruria]] sells remedies by the well.\n"
            "- The miller offers **200 gold** to whoever cools the stream."
        ),
        subtitle=_("village"),
        gm_notes=_("The miller has only 120. The warmth comes from [[The steam temple]]."),
        everyone=True,
    )
    herbalist = page(
        "person",
        _("Old Bruria"),
        _(
            "Green fingers, a sharp tongue, and the only person in [[Millbrook]] who has been inside "
            "the hill. Her apprentice went in for moss nine days ago, and has not come back."
        ),
        subtitle=_("herbalist"),
        gm_notes=_(
            "She tore [[Bruria's map]] herself, so that nobody would find the temple. "
            "She knows [[What woke under the hill]], and tells it if [[Tuvia]] comes home."
        ),
    )
    torn_map = page(
        "handout",
        _("Bruria's map"),
        _(
            "Half a sheet that smells of sage, from [[Old Bruria]].\n\n"
            "1. The crack in the hill\n2. The rope bridge: *one at a time!*\n3. Good water. Rest here."
        ),
        gm_notes=_("The rest is on [[The whole cave]]."),
        pictures=[_picture(gm, "torn_map.jpg")],
    )
    letter = page(
        "handout",
        _("A damp note"),
        _("> Let the boy tend the fire. If the steam stops, I sleep, and if I sleep, nobody is paid."),
        gm_notes=_("From the [[Stone priest]] to the goblins. The boy is [[Tuvia]]."),
    )
    page(
        "place",
        _("The whole cave"),
        _(
            "1. [[The lookouts]]\n2. [[Ambush on the bridge]]\n3. [[The quiet pool]]\n"
            "4. [[The worms' nest]]\n5. [[The steam temple]]\n6. [[The sleeping dragon]]"
        ),
        subtitle=_("the GM's map"),
        pictures=[_picture(gm, "whole_map.jpg")],
    )
    page(
        "person",
        _("Tuvia"),
        _("Fourteen, all elbows, and afraid of everything but plants. The apprentice of [[Old Bruria]]."),
        subtitle=_("missing apprentice"),
        gm_notes=_("Alive, and chained to the furnace in [[The steam temple]]. He knows how to put it out."),
    )
    page(
        "lore",
        _("What woke under the hill"),
        _(
            "The temple was built to keep the [[Old dragon]] warm, since a warm dragon sleeps. "
            "This spring it stirred, and the [[Stone priest]] has been feeding the furnace ever since."
            "\n\n**Whoever cools the stream wakes the dragon.**"
        ),
    )
    return Handouts(herbalist, torn_map, letter)


def fill_cards(gm: Member) -> None:
    cards = {
        _("Cave rat"): ("10", _("1d4"), _("Goes for the food first. Scatters at a loud noise.")),
        _("Goblin archer"): ("12", _("1d6+1"), _("Shoots from a ledge, and **gives up when left alone**.")),
        _("Temple guard"): ("15", _("1d8+1"), _("Tries to push foes over an edge. Never speaks.")),
        _("Stone priest"): (
            "18",
            _("2d8+3"),
            _("Slow, and very polite. **Stops moving when the steam does.**"),
        ),
        _("Old dragon"): (
            "21",
            _("4d10+6"),
            _("Asleep. If it wakes, it asks one question before it breathes."),
        ),
    }
    for creature in gm.campaign.creatures.filter(name__in=cards):
        armour, damage, notes = cards[creature.name]
        fields = [{"name": _("Armour"), "value": armour}, {"name": _("Damage"), "value": damage}]
        change_entry(gm, creature, {"free_fields": fields, "notes": notes})


def annotate(gm: Member, adventure: Adventure) -> None:
    notes = _("The party must find [[Tuvia]] and cool the stream of [[Millbrook]]. Map: [[The whole cave]].")
    change_adventure(gm, adventure, {"gm_notes": notes})
    lookouts, bridge, pool, nest, temple = adventure.scenes.all()
    for scene, text in (
        (lookouts, _("One of the goblins carries [[A damp note]].")),
        (bridge, _("A fall into the water does 1d6 damage, and puts out the torch.")),
        (pool, pool.gm_notes + "\n\n" + _("[[Tuvia]] left his basket here. Small footprints lead on.")),
        (nest, _("A [[Moss worm]] flees from fire. Count the party's torches.")),
        (temple, _("The [[Stone priest]] would rather explain [[What woke under the hill]] than fight.")),
    ):
        change_scene(gm, scene, {"gm_notes": text})
    for scene, gold in ((bridge, 45), (pool, 30), (temple, 300)):
        add_treasure(gm, scene, name=_("Gold"), quantity=gold)
