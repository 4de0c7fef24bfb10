"""The OpenAPI document's examples, by operation id. A test sends each, with real ids in place of these."""

from typing import Any

_SPIT = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics", "tags": ["acid"]}
_AGAINST_ACID = {"value": 2, "rolls": ["save"], "tags": ["acid"]}
_SCORES = {"attributes": {"dexterity": 17}, "skills": {"athletics": 3}}
_FOUR = {"members": [{"count": 4}]}
_WORMS = {"members": [{"name": "Moss worm", "tier": "challenging", "count": 3}]}
_PASSWORD = "the present password"

_IN_A_CAMPAIGN: dict[str, dict[str, Any]] = {
    "create": {"name": "The Moss Cave", "skills": ["Stealth"], "house_rules": {"bonus_cap": False}},
    "partial_update": {"house_rules": {"hold_verdicts": True}, "tags": ["Cold"]},
    "skills_rename_create": {"old_name": "Stealth", "name": "Sneaking"},
    "tags_rename_create": {"old_name": "Cold", "name": "Frost"},
    "members_partial_update": {"role": "gm"},
    "invites_create": {"role": "player", "days": 3},
    "characters_create": {"name": "Kariol", "player": "player1", **_SCORES},
    "characters_partial_update": {"exhaustion": "light", "attributes": {"wisdom": 12}},
    "characters_rating_create": {"check": _SPIT, "dice": "3d12"},
    "characters_count_create": {"counter": "Arrows", "step": -1},
    "characters_rolls_create": {"check": _SPIT, "dice": "3d12", "key": "first dodge"},
    "characters_conditions_create": {"name": "Hex", "hidden": True, "effects": [{"value": -2}], "rounds": 3},
    "characters_conditions_partial_update": {"hidden": False},
    "characters_inventory_create": {"item": 1, "identified": False},
    "characters_inventory_partial_update": {"identified": True},
    "items_create": {"name": "Acid ring", "appearance": "A green ring", "effects": [_AGAINST_ACID]},
    "items_partial_update": {"effects": [_AGAINST_ACID, {"value": -1, "hidden": True}]},
    "items_import_create": {"text": "Name,Bonus,Applies to\nFire ring,+2,saves: fire\n"},
    "creatures_create": {"name": "Goblin archer", "tier": "routine", "ranged": True, "tags": ["forest"]},
    "creatures_partial_update": {"tier": "challenging"},
    "creatures_import_create": {
        "text": "Monster,CR\nOgre,2\n",
        "columns": {"CR": "tier"},
        "values": {"tier": {"2": "challenging"}},
        "dry_run": True,
    },
    "catalogues_partial_update": {"switched_on": [1]},
    "encounters_create": {"name": "The worms' nest", "foes": _WORMS, "hint": "Slime on the walls"},
    "encounters_partial_update": {"foes": {"members": [{"creature": 1, "count": 2}], "terrain_percent": 10}},
    "encounters_generate_create": {"band": "hard", "bestiary": True},
    "encounters_copy_create": {"campaign": 1},
    "adventures_create": {"name": "Under the moss", "level": "normal"},
    "adventures_partial_update": {"status": "ready"},
    "adventures_copy_create": {"campaign": 1},
    "adventures_glance_create": {"exhaustion": "medium", "away": [1]},
    "adventures_scenes_create": {"name": "The pool", "read_aloud": "The water is *still*.", "treasure": [1]},
    "adventures_scenes_partial_update": {"position": 1, "encounter": 1},
    "adventures_scenes_copy_create": {"adventure": 1},
    "checks_create": {"name": "Dodge the spit", "scene": 1, "check": _SPIT, "dice": "3d12"},
    "checks_partial_update": {"dice": "2d12"},
    "checks_dice_create": {"character": 1, "percent": 60},
    "roll_calls_create": {"check": _SPIT, "dice": "3d12", "characters": [1], "blind": False},
    "roll_calls_rolls_create": {"character": 1, "total": 19},
    "fights_create": {"encounter": 1},
    "fights_partial_update": {"round": 2, "foes": [{"tier": "challenging", "count": 3, "down": 1}]},
    "fights_end_create": {
        "outcome": "won",
        "tired": [{"character": 1, "exhaustion": "light"}],
        "shares": [{"character": 1, "item": 1}],
    },
    "table_partial_update": {"scene": 1, "shown_text": "The door is **locked**."},
    "table_party_create": {"condition": "partial_shock", "rounds": 2},
}

BODIES: dict[str, dict[str, Any]] = {
    "rules_rating_create": {
        "character": {**_SCORES, "modifiers": [{"source": "Acid ring", **_AGAINST_ACID}]},
        "check": _SPIT,
        "dice": "3d12",
        "total": 21,
    },
    "rules_encounter_create": {"party": _FOUR, "foes": _WORMS},
    "rules_generate_create": {"party": _FOUR, "band": "hard", "tiers": ["routine"]},
    "rules_fixes_create": {"party": _FOUR, "foes": {"members": [{"tier": "deadly", "count": 2}]}},
    "account_partial_update": {"language": "he"},
    "account_password_create": {"password": _PASSWORD, "new_password": "moss on the north side"},
    "account_deletion_create": {"password": _PASSWORD, "campaigns": []},
    "tokens_create": {"name": "Chat bot"},
    **{f"campaigns_{name}": body for name, body in _IN_A_CAMPAIGN.items()},
}

QUERIES: dict[str, dict[str, Any]] = {
    "rules_odds_retrieve": {"dice": "3d12", "rating": 23},
    "campaigns_characters_list": {"present": True, "retired": False},
    "campaigns_creatures_list": {"tier": "routine", "tag": "forest"},
    "campaigns_items_list": {"q": "ring", "page_size": 20},
    "campaigns_items_export_retrieve": {"as": "xlsx"},
    "campaigns_roll_calls_list": {"open": True},
    "campaigns_search_retrieve": {"q": "worm"},
}


def _line(kind: str, source: str, label: str, value: int, *, decisive: bool = False) -> dict[str, Any]:
    facts = {"source": source, "value": value, "applied": True, "decisive": decisive}
    return facts | {"kind": kind, "beaten_by": None, "label": label}


_NORMAL = {
    "party_power": 40,
    "foe_power": 30,
    "ratio": "3/4",
    "percent": 75.0,
    "band": "normal",
    "on_border": True,
    "points_left": 0,
}

ANSWERS: dict[str, dict[str, Any]] = {
    "rules_odds_retrieve": {
        "dice": "3d12",
        "difficulty": "medium_hard",
        "chance": "319/432",
        "percent": 73.84,
    },
    "rules_rating_create": {
        "rating": 25,
        "chance": "721/864",
        "percent": 83.45,
        "success": True,
        "lines": [
            _line("base", "dexterity", "Dexterity", 17),
            _line("skill", "athletics", "Athletics, rank 3", 6, decisive=True),
            _line("bonus", "Acid ring", "Acid ring", 2),
        ],
        "warnings": [],
    },
    "rules_encounter_create": {"planned": _NORMAL, "now": _NORMAL, "warnings": []},
}
