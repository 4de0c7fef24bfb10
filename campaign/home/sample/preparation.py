"""The sample before any play: a party, an encounter in each band, and an adventure."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import create_campaign
from campaign.catalogues.services import create_entry
from campaign.characters.check_names import READY_MADE as CHECK_NAMES
from campaign.characters.services import create_character, give, save_condition
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.services import create_encounter
from campaign.items.access import items
from campaign.items.models import Item
from rules import READY_MADE, AdventureLevel, Attribute, Dice, Purpose, Role, RollKind, Tier


@transaction.atomic
def create_sample(gm_user: User, player_users: Sequence[User] = ()) -> Member:
    gm = create_campaign(
        gm_user, _("The Moss Cave"), skills=[_("Stealth"), _("Lore")], sheet_counters=[_("Hit points")]
    )
    players = [Member.objects.create(campaign=gm.campaign, user=user, role=PLAYER) for user in player_users]
    _party(gm, players)
    _adventure(gm, _encounters(gm))
    # Or the table would open with an offer to undo a part of it.
    gm.campaign.changes.all().delete()
    return gm


def _hit_points(full: int) -> dict[str, Any]:
    return {"name": _("Hit points"), "value": full, "maximum": full}


def _party(gm: Member, players: list[Member]) -> None:
    def character(name: str, scores: list[int], hit_points: int, **sheet: Any) -> Any:
        sheet["counters"] = [_hit_points(hit_points), *sheet.get("counters", ())]
        attributes = dict(zip(map(str, Attribute), scores, strict=True))
        return create_character(
            gm, name=name, player=players.pop(0) if players else None, **attributes, **sheet
        )

    kariol = character(
        _("Kariol the ranger"),
        [13, 14, 17, 10, 11, 12, 12, 10],
        31,
        skills={"athletics": 3, _("Stealth"): 2},
        ranged=True,
        counters=[{"name": _("Arrows"), "value": 18, "maximum": 20}],
    )
    noa = character(_("Noa"), [9, 11, 12, 14, 17, 15, 14, 11], 20, skills={_("Lore"): 4}, luck_modifier=1)
    character(_("Dana"), [17, 16, 9, 11, 10, 12, 15, 10], 38, armour_bonus=2)
    character(
        _("Itai"), [11, 12, 15, 16, 12, 10, 11, 14], 24, skills={"athletics": 1, _("Stealth"): 3}, ranged=True
    )

    for item in items(gm).filter(
        name_en__in=["Rabbit's-foot charm", "Silvered necklace", "Acid-resistance ring"]
    ):
        give(gm, kariol, item)
    ring = create_entry(
        Item,
        gm,
        name=_("Ring of the drowned scholar"),
        appearance=_("A copper ring"),
        description=_("It sharpens the mind, and is always a little damp."),
        sample=True,
        effects=[
            {"value": 2, "attributes": [Attribute.INTELLIGENCE]},
            {"value": -2, "rolls": [RollKind.SAVE], "hidden": True},
        ],
    )
    give(gm, noa, ring)


def _encounters(gm: Member) -> list[Encounter]:
    """One in each band, from the mildest."""
    planned = []

    def creature(name: str, tier: Tier, hit_points: int, **card: Any) -> Creature:
        card |= {"counters": [_hit_points(hit_points)], "tags": [_("cave")]}
        return create_entry(Creature, gm, name=name, tier=tier, sample=True, **card)

    def plan(name: str, *foes: tuple[int, Creature], **details: Any) -> None:
        rows = [
            {"creature": foe.pk, "name": foe.name, "tier": foe.tier, "ranged": foe.ranged, "count": count}
            for count, foe in foes
        ]
        planned.append(create_encounter(gm, name=name, foes=rows, **details))

    rat = creature(_("Cave rat"), Tier.RABBLE, 3)
    archer = creature(_("Goblin archer"), Tier.ROUTINE, 9, ranged=True)
    guard = creature(_("Temple guard"), Tier.ROUTINE, 14)
    worm = creature(
        _("Moss worm"),
        Tier.CHALLENGING,
        34,
        ranged=True,
        attributes={Attribute.WISDOM: 7},
        free_fields=[{"name": _("Armour"), "value": "14"}, {"name": _("Bite"), "value": _("1d8+2")}],
        notes=_("Hides under the moss until someone steps close. **Flees from fire.**"),
    )
    create_check(
        gm,
        creature=worm,
        name=_("Acid spit"),
        check=READY_MADE["dodge_spit"],
        dice=Dice(3, 12),
        on_failure=_("2d6 damage."),
        condition=save_condition(gm, name=_("Acid burn"), effects=[{"value": -2}], rounds=3),
    )
    priest = creature(_("Stone priest"), Tier.DEADLY, 60)
    dragon = creature(_("Old dragon"), Tier.EPIC, 180, ranged=True)

    plan(_("Rats in the stores"), (3, rat))
    plan(_("The lookouts"), (2, archer), (2, rat))
    plan(_("Ambush on the bridge"), (2, archer), (2, guard), foes_free_ranged_rounds=2)
    plan(_("The worms' nest"), (3, worm), (1, rat), role=Role.MILESTONE)
    plan(_("The steam temple"), (1, priest), (2, guard), role=Role.FINALE, party_terrain_percent=10)
    plan(
        _("The sleeping dragon"),
        (1, dragon),
        purpose=Purpose.AVOID,
        hint=_("Melted armour lies along the tunnel."),
        way_out=_("A side tunnel passes under its lair."),
    )
    return planned


def _adventure(gm: Member, encounters: list[Encounter]) -> None:
    """Its finale is dangerous as planned, and too deadly once the party is tired."""
    _rats, lookouts, ambush, nest, temple, _dragon = encounters
    adventure = create_adventure(gm, name=_("Under the moss"), level=AdventureLevel.HARD, status="ready")

    def scene(name: str, read_aloud: str, check: str | None = None, **contents: Any) -> None:
        added = add_scene(gm, adventure, name=name, read_aloud=read_aloud, **contents)
        if check:
            create_check(gm, scene=added, name=CHECK_NAMES[check], check=READY_MADE[check], dice=Dice(2, 12))

    scene(
        lookouts.name,
        _("Warm mist drifts from a crack in the hill. Something in it coughs."),
        encounter=lookouts,
    )
    scene(
        ambush.name,
        _("A rope bridge sags over black water. Three planks are missing."),
        "jump_pit",
        encounter=ambush,
    )
    scene(
        _("The quiet pool"),
        _("Pale fish circle under a wall of carved runes."),
        "read_runes",
        gm_notes=_("The runes say: **the priest sleeps when the steam stops**."),
        treasure=list(items(gm).filter(name_en="Fire-resistance ring")),
        rest=True,
    )
    scene(nest.name, _("The moss underfoot begins to move."), encounter=nest)
    scene(temple.name, _("Through the steam, a statue opens its eyes."), "dodge_rocks", encounter=temple)
