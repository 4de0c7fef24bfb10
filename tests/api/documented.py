"""The operations of the OpenAPI document, and their addresses in a planted campaign."""

import re
from typing import NamedTuple

from campaign.api.document import document
from campaign.campaigns.services import change_campaign
from campaign.catalogues.models import Catalogue
from campaign.characters.models import Character
from tests.conftest import PASSWORD
from tests.guards.world import plant

_PARAMETER = re.compile(r"([\w-]+)/\{(\w+)\}")


JSON = "application/json"
# The kind of row that each key's ids name.
ID_KEYS = {key: f"{key}s" for key in ("item", "character", "creature", "encounter", "scene", "adventure")}
ID_KEYS |= {"campaign": "campaigns", "characters": "characters", "away": "characters", "treasure": "items"}
ID_KEYS |= {"switched_on": "catalogues", "to": "characters"}


class Operation(NamedTuple):
    method: str
    path: str
    definition: dict


OPERATIONS = {
    definition["operationId"]: Operation(method, path, definition)
    for path, definitions in document()["paths"].items()
    for method, definition in definitions.items()
}


def path_values(path, ids):
    """`ids` is a world's, by the word before each parameter."""
    return {name: ids["join" if name == "code" else folder] for folder, name in _PARAMETER.findall(path)}


def address(path, ids):
    return path.format(**path_values(path, ids))


def with_real_values(value, ids, key=None):
    if isinstance(value, dict):
        return {name: with_real_values(it, ids, name) for name, it in value.items()}
    if isinstance(value, list):
        return [with_real_values(it, ids, key) for it in value]
    return ids[ID_KEYS[key]] if value and key in ID_KEYS else PASSWORD if key == "password" else value


def json_body(operation):
    """None too for a body that is a whole exported file."""
    body = operation.get("requestBody", {}).get("content", {}).get(JSON)
    return body if body and "$ref" in body["schema"] else None


def example_query(operation):
    return {it["name"]: it["example"] for it in operation.get("parameters", ()) if "example" in it}


BODIES = {name: body.get("example") for name, it in OPERATIONS.items() if (body := json_body(it.definition))}
QUERIES = {name: query for name, it in OPERATIONS.items() if (query := example_query(it.definition))}


def plant_for_examples():
    """With the names that the examples use."""
    world = plant("player")
    gm = world.members["GM"]
    change_campaign(gm, {"skills": [*gm.campaign.skills, "Stealth"], "tags": [*gm.campaign.tags, "Cold"]})
    Character.objects.update(counters=[{"name": "Arrows", "value": 3, "maximum": None}])
    world.ids["catalogues"] = Catalogue.objects.create(name="Caves", published=True).pk
    return world
