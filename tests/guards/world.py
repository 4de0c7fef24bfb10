"""A campaign with one of everything, which the guards try every route on.

A new app adds its rows to `plant`, their ids to `ids`, and to `sent_values` whatever its writes need.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from campaign.accounts import resets
from campaign.accounts.services import change_details, make_token
from campaign.adventures.models import Adventure
from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import change_campaign, create_campaign, invite
from campaign.catalogues.services import create_entry
from campaign.characters import gear
from campaign.characters.models import Character, Condition, Move, SavedCondition
from campaign.characters.ready_made import tie
from campaign.characters.services import add_condition, create_character, give, save_condition
from campaign.core.markdown import public
from campaign.core.models import update
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.services import create_encounter
from campaign.evenings.models import Note
from campaign.evenings.services.evenings import change_evening, set_next
from campaign.evenings.services.notes import add_note
from campaign.items.models import Item, ItemEffect
from campaign.journal.models import Page
from campaign.journal.services import change_page, create_page
from campaign.journal.showing import show_page
from campaign.pictures.models import Picture
from campaign.table.creature_ratings import rated
from campaign.table.models import CreatureRoll, Fight, RollCall, Throw
from campaign.table.services import combatants, creature_rolls, fights, rolls, throws
from campaign.texts.models import Version, Wording
from rules import READY_MADE, Check, Dice, parse_throw
from tests.conftest import PASSWORD, new_user
from tests.pictures.files import new_picture

EVERYONE = frozenset({"player", "other player"})
# With no letters, it suits a page in either language.
SPARE_TERM = "77"

# For each model, the columns that a player's request may write; "row" is making or deleting one.
PLAYERS_MAY_WRITE = {
    "campaigns.Campaign": {"row"},
    "campaigns.Member": {"row"},
    "campaigns.Change": {"row", "at", "undone", "member_id"},
    "campaigns.Edit": {"row", "after"},
    "characters.Character": {
        "row",
        "name",
        "notes",
        "exhaustion",
        "present",
        "counters",
        "free_fields",
        "picture_id",
        "proposed_skills",
        "ranged",
    },
    "characters.Possession": {"row", "equipped", "quantity", "spent", "name"},
    "characters.Stashed": {"row", "quantity", "name"},
    "characters.Move": {"row"},
    "evenings.Evening": {"row", "ended_at", "closes_at", "shared_at", "number"},
    "journal.Page": {"row", "name", "kind", "subtitle", "text", "everyone"},
    "journal.Showing_put_away_by": {"row"},
    "pictures.Picture": {"row"},
    "pictures.Rendition": {"row"},
    "table.Roll": {"row"},
    "texts.KeptLink": {"row"},
    "texts.Version": {"row", "text", "at", "author_id", "reader_id"},
    "texts.Wording": {"row", *(it.name for it in Wording._meta.fields)}
    - {"id", "campaign", "section", "row_id"},
    "table.Throw": {"row", "member_id"},
    "table.RollCall": {"row", "open"},
}


@dataclass
class World:
    members: dict = field(default_factory=dict)
    # By the word before the parameter in a path. Rows of a character are the first player's.
    ids: dict = field(default_factory=dict)
    other_players_ids: dict = field(default_factory=dict)
    # Each text that was typed, with the players who may read it.
    readers: dict = field(default_factory=dict)

    def hidden_from(self, who):
        if who == "GM":
            return []
        return [text for text, readers in self.readers.items() if who not in readers]


def plant(name="ours", spell=None):
    """`spell` turns the label of each text into what is typed."""
    world = World()

    def typed(label, readers=EVERYONE):
        # Closed at both ends, so that no text is part of another.
        text = spell(label) if spell else f"({name} {label})"
        world.readers[text] = readers
        return text

    def secret(label):
        return typed(label, readers=())

    def own(label, who="player"):
        return typed(label, readers={who})

    gm = create_campaign(new_user(f"{name}1"), spell("campaign") if spell else "A campaign")
    skill, tag = typed("skill"), typed("tag")
    change_campaign(gm, {"skills": [skill, SPARE_TERM], "tags": [tag, SPARE_TERM]})
    player, other = (
        Member.objects.create(campaign=gm.campaign, user=new_user(f"{name}{place}"), role=PLAYER)
        for place in (2, 3)
    )
    change_details(gm.user, {"email": secret("e-mail")})
    token, _text = make_token(gm.user, secret("token"))
    invitation = invite(gm, PLAYER)
    world.readers[invitation.code] = ()

    hero = create_character(
        gm,
        name=own("hero"),
        player=player,
        picture=(portrait := new_picture(gm)),
        skills={skill: 2},
        proposed_skills=[{"name": own("proposal"), "rank": 1}, {"name": "athletics", "rank": 1}],
        exhaustion="light",
        luck_modifier=1,
        notes=own("notes"),
        gm_notes=secret("gm notes"),
        free_fields=[{"name": own("field"), "value": own("field value")}],
        counters=[{"name": own("counter"), "value": 3, "maximum": 5}],
    )
    friend = create_character(gm, name=typed("friend"), player=other, notes=own("diary", "other player"))
    create_character(gm, name=secret("retired ally"), ally=True, retired=True)

    ring = create_entry(
        Item,
        gm,
        name=secret("ring"),
        appearance=own("ring looks"),
        description=secret("ring story"),
        picture=new_picture(gm, "gold"),
        armour=2,
        charges=2,
        effects=[{"value": 3}, {"value": 1, "tags": [secret("ring effect")]}],
    )
    cursed = create_entry(
        Item,
        gm,
        name=own("amulet"),
        description=f"{own('amulet story')} %% {secret('amulet comment')} %%",
        effects=[
            {"value": 1},
            {"value": 2, "skills": [skill], "tags": [tag]},
            {"value": -2, "hidden": True},
            {"value": -3, "skills": [secret("curse")], "hidden": True},
        ],
    )
    held = give(gm, hero, ring, identified=False)
    give(gm, hero, cursed)
    gear.give(gm, hero, name=own("torches"), quantity=3)
    gear.give(gm, None, name=typed("coins"), quantity=120)
    idol = create_entry(Item, gm, name=secret("idol"), appearance=typed("idol looks"), charges=3)
    stashed = gear.give(gm, None, idol, quantity=30, identified=False)
    add_condition(gm, hero, name=own("limp"), effects=[{"value": -1}])
    condition = add_condition(
        gm,
        hero,
        name=secret("hex"),
        hidden=True,
        effects=[{"value": -5}, {"value": -1, "tags": [secret("hex effect")]}],
    )

    creature = create_entry(
        Creature,
        gm,
        name=secret("creature"),
        tier="epic",
        picture=new_picture(gm, "green"),
        tags=[secret("lair")],
        notes=secret("weakness"),
        attributes={"wisdom": 7, "dexterity": 9},
        skills={secret("knack"): 2},
        free_fields=[{"name": secret("bite"), "value": "1d8+2"}],
        counters=[{"name": secret("stamina"), "value": 9, "maximum": 9}],
    )
    encounter = create_encounter(
        gm,
        name=secret("encounter"),
        foes=[{"creature": creature.pk, "name": secret("foe"), "tier": "epic"}],
        hint=secret("hint"),
        way_out=secret("way out"),
        gm_notes=secret("plan"),
        party_penalty=1,
        party_penalty_name=typed("darkness"),
        foes_penalty=1,
        foes_penalty_name=secret("glare"),
        party_adjustment=1,
        party_adjustment_reason=secret("reason"),
    )

    tie(gm, "read_runes", {"skill": skill, "tags": [tag]})
    adventure = create_adventure(gm, name=secret("adventure"), gm_notes=secret("outline"))
    scene = add_scene(
        gm,
        adventure,
        name=secret("scene"),
        read_aloud=secret("read aloud"),
        gm_notes=secret("scene notes"),
        encounter=encounter,
        pictures=[new_picture(gm, "blue")],
        treasure=[create_entry(Item, gm, name=secret("treasure"))],
    )
    saved = save_condition(gm, name=secret("saved condition"), effects=[{"value": -2}], rounds=3)
    consequence = {"on_failure": secret("on failure"), "condition": saved}
    check = create_check(
        gm, scene=scene, name=secret("check"), check=READY_MADE["dodge_spit"], dice=Dice(3, 12), **consequence
    )
    create_check(gm, creature=creature, name=secret("spit"), check=READY_MADE["dodge_spit"], dice=Dice(3, 12))

    def call_for(name, **secrecy):
        return rolls.call_for(
            gm, [hero], name=name, check=READY_MADE["dodge_spit"], dice=Dice(3, 12), **consequence, **secrecy
        )

    call = call_for(own("call"))
    roll, _new = rolls.roll(gm, call_for(own("held call"), hold=True), hero.pk, 20)
    rolls.roll(gm, call_for(secret("blind call"), blind=True), hero.pk, 20)
    throws.throw(gm, parse_throw("2d6+3"), name=secret("private throw"), private=True)
    throws.throw(player, parse_throw("d4"), name=own("own throw"), private=True)
    throw = throws.throw(player, parse_throw("d8-1"), name=typed("open throw"))
    wit = Check("attribute_check", ["wisdom"])
    creature_rolls.roll(gm, rated(gm, creature), wit, Dice(2, 10))
    guard = Creature(name=typed("guard"), attributes={"wisdom": 9})
    watch = Check("skill_check", ["wisdom"], skill)
    shown_roll = creature_rolls.roll(gm, rated(gm, guard, heads=[]), watch, Dice(2, 10), private=False)
    # The log tells everyone who rolled.
    world.readers[hero.name] = EVERYONE
    fights.end(gm, fights.start(gm, name=secret("past fight")), outcome="won", notes=secret("how it went"))
    fight = fights.start(gm, encounter, order=[{"name": secret("first to act"), "value": 0}])
    fights.reinforce(gm, fight, {"name": typed("seen foe"), "tier": "rabble", "revealed": True})
    fights.reinforce(gm, fight, {"name": secret("horde"), "tier": "rabble", "count": 40})
    # A combatant's id is its fight's own, and the guards need one that no other world has.
    horde = fight.combatants[-1]["id"] = 100 + fight.pk
    fight.save()
    # The API's example counts arrows, which a page in Hebrew must not show.
    for counter in (spell("arrows") if spell else "Arrows", hero.counters[0]["name"], secret("foe counter")):
        combatants.add_counter(gm, fight, horde, counter, 9)
    combatants.set_condition(gm, fight, horde, "", {"name": secret("foe condition"), "rounds": 3})
    fights.change(gm, fight, {"turn": horde})
    fights.set_stage(gm, {"shown_text": typed("shown text")})

    create_page(gm, name=secret("secret page"), text=secret("secret page text"))
    showing = show_page(gm, create_page(gm, name=own("letter"), text=own("letter text")), [hero.pk])
    page = create_page(
        gm, name=typed("page"), subtitle=typed("subtitle"), gm_notes=secret("page notes"), everyone=True
    )
    create_page(other, name=own("private page", "other player"))

    former = secret("former name")
    renamed = create_page(gm, name=former)
    change_page(
        gm,
        page,
        {"text": f"[[{hero.name}]] %% {secret('comment')} %%", "gm_notes": f"{page.gm_notes} [[{former}]]"},
    )
    change_page(gm, renamed, {"name": secret("new name")})
    add_note(gm, text=secret("quick note"))
    note = add_note(gm, text=typed("shared note"), shared=True)
    evening = gm.campaign.evenings.get()
    change_evening(gm, evening, {"name": typed("evening"), "recap": typed("recap")})
    # Something to join it to.
    earlier = evening.started_at - timedelta(days=7)
    gm.campaign.evenings.create(started_at=earlier, ended_at=earlier, closes_at=earlier + timedelta(hours=6))
    set_next(gm, {"at": timezone.now() + timedelta(days=7), "place": typed("place")})

    world.members = {"GM": gm, "player": player, "other player": other}
    world.ids = {
        "campaigns": gm.campaign_id,
        "members": player.pk,
        "invites": invitation.pk,
        "join": invitation.code,
        "tokens": token.pk,
        "reset": resets.path_for(new_user(f"{name}4")).split("/")[-2],
        "changes": gm.changes.filter(edits__model="characters.condition").first().pk,
        "characters": hero.pk,
        "inventory": held.pk,
        "stash": stashed.pk,
        "treasure": scene.treasure.get().pk,
        "conditions": condition.pk,
        "saved-conditions": saved.pk,
        "pictures": portrait.pk,
        "items": ring.pk,
        "creatures": creature.pk,
        "encounters": encounter.pk,
        "adventures": adventure.pk,
        "scenes": scene.pk,
        "checks": check.pk,
        "journal": page.pk,
        "showings": showing.pk,
        "texts": f"page-{page.pk}",
        "versions": Version.objects.get(row_id=page.pk, earlier=True).pk,
        "evenings": evening.pk,
        "notes": note.pk,
        "roll-calls": call.pk,
        "rolls": roll.pk,
        "throws": throw.pk,
        "creature-rolls": shown_roll.pk,
        "fights": fight.pk,
        "combatants": horde,
        "ready-made": "read_runes",
    }
    world.other_players_ids = {
        "characters": friend.pk,
        "inventory": give(gm, friend, create_entry(Item, gm, name=own("cloak", "other player"))).pk,
        "conditions": add_condition(gm, friend, name=own("fever", "other player")).pk,
    }
    return world


def ids_for(route, world):
    """An invitation is named by its code where the path takes no number."""
    by_code = "invites" in route.folders and "invites" not in route.folders_with_ids
    return world.ids | {"invites": world.ids["join"]} if by_code else world.ids


def sent_values(world, *, api):
    """Right for every write: a page gets them over its own form, the API those that its serializer has."""
    ids = world.ids
    shared = {
        "name": "A campaign",
        "email": "",
        "notes": "Changed",
        "gm_notes": "Changed",
        "role": "gm",
        "tier": "rabble",
        "exhaustion": "severe",
        "item": ids["items"],
        "equipped": False,
        "identified": True,
        "revealed": True,
        "hidden": False,
        "retired": True,
        "private": True,
        "bonus_cap": False,
        "key": "ciphers",
        "picture": ids["pictures"],
        "pictures": [ids["pictures"]],
    }
    if api:
        return shared | {
            "player": world.members["other player"].user.username,
            "foes": {"members": [{"creature": ids["creatures"]}]},
            "check": {"kind": "save", "attributes": ["dexterity"]},
            "dice": "3d12",
            "character": ids["characters"],
            "percent": 60,
            "skill": "athletics",
            "counter": Character.objects.get(pk=ids["characters"]).counters[0]["name"],
            "step": 1,
            "old_name": SPARE_TERM,
            "password": PASSWORD,
            "new_password": "moss on the north side",
            "text": "Name,Tier,Armour\nImported,epic,1",
            "band": "hard",
            "bestiary": True,
            "characters": [ids["characters"]],
            "outcome": "won",
            "encounter": ids["encounters"],
            "scene": ids["scenes"],
            "treasure": [ids["items"]],
            "campaign": ids["campaigns"],
            "adventure": ids["adventures"],
        }
    return shared | {
        "player": world.members["other player"].pk,
        "foes-0-creature": ids["creatures"],
        "on": f"characters:{ids['characters']}",
        "in_use": "1",
        "condition": "curse",
        "counter": Character.objects.get(pk=ids["characters"]).counters[0]["name"],
        "step": 1,
        "throw": "2d6+3",
        "amount": "-2",
        "draw-band": "too_deadly",
        "to": 1,
        "gear": "2 77",
        "audience": ids["characters"],
        "tell": ids["characters"],
        "shown_text": "A door",
        "accept": "athletics",
        "character": ids["characters"],
        "prepared": ids["checks"],
        "scene": ids["scenes"],
        "down": 0,
        "encounter": ids["encounters"],
        "acknowledge": "too_deadly_fight",
        "line": f"fights@{Fight.objects.get(pk=ids['fights']).started_at.isoformat()}",
    }


def remove_secrets():
    """Leaves only what the players know."""
    Character.objects.update(gm_notes="")
    for model, column in ((Item, "description"), (Page, "text")):
        for row in model.objects.filter(**{f"{column}__contains": "%%"}):
            update(row, {column: public(getattr(row, column))})
    Character.objects.filter(player=None).delete()
    Condition.objects.filter(hidden=True).delete()
    SavedCondition.objects.all().delete()
    RollCall.objects.update(on_failure="")
    Adventure.objects.all().delete()
    Page.objects.filter(everyone=False, characters=None, author=None).delete()
    Page.objects.update(gm_notes="")
    Note.objects.filter(shared=False).delete()
    ItemEffect.objects.filter(hidden=True).delete()
    ItemEffect.objects.filter(item__possessions__identified=False).delete()
    Item.objects.filter(possessions__identified=False).update(name="?", description="", armour=0)
    Item.objects.filter(stashed__identified=False).update(name="?", charges=0)
    Move.objects.update(true_name="")
    Item.objects.filter(possessions=None, stashed=None).delete()
    Picture.objects.exclude(pk__in=Character.objects.exclude(picture=None).values("picture")).delete()
    Encounter.objects.all().delete()
    Creature.objects.all().delete()
    CreatureRoll.objects.filter(private=True).delete()
    Throw.objects.filter(private=True, by_gm=True).delete()
    RollCall.objects.filter(blind=True).update(name="", dice_count=1, tags=[], situational=-5)
    Fight.objects.exclude(outcome="").delete()
    for fight in Fight.objects.all():
        foes = [it for it in fight.foes if it["revealed"]]
        known = [
            it | {"row": 0} if "row" in it else it
            for it in fight.combatants
            if it.get("seen") or "character" in it
        ]
        Fight.objects.filter(pk=fight.pk).update(order=[], foes=foes, combatants=known, turn=fight.seen_turn)
