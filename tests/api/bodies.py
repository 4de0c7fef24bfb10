"""A full, valid body for each route that takes one."""

from tests.api.calls import CAMPAIGNS, ENCOUNTER, GENERATE, RATING, SPIT

EFFECT = {"value": 2, "rolls": ["save"], "attributes": ["luck"], "skills": ["athletics"], "tags": ["acid"]}
HOUSE = {"bonus_cap": False, "luck_applies": "all", "exhaustion_penalties": [2, 3, 4]}
SCORES = {
    "attributes": {"dexterity": 17},
    "skills": {"athletics": 3},
    "luck_modifier": 1,
    "exhaustion": "light",
}
ROLL = {"check": SPIT | {"situational": 1, "luck": False}, "dice": "3d12", "total": 19}
PLAN = {
    "party": {"members": [{"count": 4, "present": True}], "free_ranged_rounds": 1, "penalty": 1},
    "foes": {"members": [{"tier": "epic", "name": "Wyrm"}], "terrain_percent": 10, "adjustment": 2},
    "purpose": "avoid",
    "role": "finale",
    "hint": "Bones",
}
BRIEF = {
    "party": {"members": [{"count": 4}]},
    "foes": {"penalty": 1},
    "band": "hard",
    "tiers": ["rabble"],
    "pinned": [{"tier": "routine"}],
    "max_foes": 20,
    "seed": 7,
}

ROWS = ["campaigns", "invites", "characters", "conditions", "inventory", "items", "creatures", "encounters"]
ROWS += ["adventures", "checks"]
QUESTIONS = ["rating", "encounter", "generate", "character's rating"]


def address_and_body(route, table, item):
    sheet = table.api(f"characters/{table.kariol.pk}/")
    character = {
        "name": "Ori",
        "player": "player",
        "gm_notes": "A spy",
        "counters": [{"name": "Arrows", "value": 3, "maximum": 20}],
        "free_fields": [{"name": "Level", "value": "2"}],
    }
    return {
        "rating": (RATING, ROLL | {"character": SCORES | {"modifiers": [EFFECT | {"source": "Ring"}]}}),
        "encounter": (ENCOUNTER, PLAN | {"house_rules": HOUSE}),
        "generate": (GENERATE, BRIEF),
        "character's rating": (f"{sheet}rating/", ROLL),
        "campaigns": (CAMPAIGNS, {"name": "New", "house_rules": HOUSE, "skills": ["Stealth"]}),
        "invites": (table.api("invites/"), {"role": "gm", "days": 3}),
        "characters": (table.api("characters/"), character | SCORES),
        "conditions": (f"{sheet}conditions/", {"name": "Hex", "hidden": False, "effects": [EFFECT]}),
        "inventory": (f"{sheet}inventory/", {"item": item.pk, "equipped": True, "identified": False}),
        "items": (table.api("items/"), {"name": "Ring", "armour": 1, "effects": [EFFECT | {"hidden": True}]}),
        "creatures": (table.api("creatures/"), {"name": "Rat", "tier": "rabble", "tags": ["small"]}),
        "adventures": (table.api("adventures/"), {"name": "Moss", "level": "easy", "archived": False}),
        "checks": (table.api("checks/"), {"name": "Spit", "check": SPIT, "dice": "3d12"}),
        "encounters": (
            table.api("encounters/"),
            PLAN | {"name": "Lair", "acknowledged": ["needs_way_around"]},
        ),
    }[route]
