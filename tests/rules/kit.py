"""The book's ranger and his items, and a short way to write an encounter."""

from rules import Character, Check, Dice, Encounter, HouseRules, Member, Modifier, Side, Tier, assess, rate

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


def any_house_rules(random):
    return HouseRules(exactly_75=random.choice(["normal", "hard"]))


def any_sides(random, foe_rows):
    """A small party and its foes, under any outside conditions."""
    shooters = random.choice([None, "party", "foes"])

    def sometimes(*values):
        return random.choice(values) if random.random() < 0.3 else 0

    def side(name, tiers):
        members = [
            Member(
                tier,
                random.randint(1, 3),
                bool(sometimes(1)),
                sometimes("light", "severe") or "none",
                random.random() < 0.9,
            )
            for tier in tiers
        ]
        rounds = random.randint(1, 4) if shooters == name else 0
        return Side(
            members, rounds, sometimes(1, 3, 5, 10), sometimes(10, 25, 33, 50), sometimes(-20, -3, 2, 15)
        )

    tiers = random.choices(list(Tier), [4, 4, 3, 2, 1], k=foe_rows)
    return side("party", [None] * random.randint(1, 3)), side("foes", tiers)
