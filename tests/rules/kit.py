"""The book's ranger and his items, and a short way to write an encounter."""

from rules import Character, Check, Dice, Encounter, HouseRules, Member, Modifier, Side, assess, rate

CHARM = Modifier("charm", 1)
NECKLACE = Modifier("necklace", 2, rolls=["save"])
ACID_RING = Modifier("acid ring", 2, rolls=["save"], tags=["acid"])
ATHLETICS_RING = Modifier("athletics ring", 2, skills=["athletics"])
SHOCK = Modifier("shock", -4)

SPIT = Check("save", ["dexterity"], "athletics", ["acid"])
CLIMB = Check("skill_check", ["dexterity"], "athletics")
LOCK = Check("attribute_check", ["dexterity"])
D3_12 = Dice(3, 12)


def kariol(*modifiers, skills=None, **state):
    ranks = {"athletics": 3} if skills is None else skills
    return Character({"dexterity": 17, "wisdom": 12}, ranks, modifiers=modifiers, **state)


def rating(character, check=SPIT, dice=None, total=None, **house):
    return rate(character, check, dice, total, HouseRules(**house))


def codes(result):
    return sorted(warning.code for warning in result.warnings)


def at_percent(percent, party=None, **plan):
    """Foes worth this many points, against ten characters unless another party is given."""
    foes = Side([Member("rabble")], adjustment=percent - 3)
    return assess(Encounter(party or Side([Member(count=10)]), foes, **plan))
