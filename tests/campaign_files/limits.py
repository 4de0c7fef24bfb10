"""All that a shape lets through, flat: by each value's path, its types, limits and words."""

import math

from msgspec import inspect as types

from campaign.campaign_files import shapes
from campaign.campaigns.content import sections


def todays():
    parts = (shapes.CAMPAIGN, *sections().values(), shapes.HISTORY)
    return {path: it for part in parts for path, it in limits(types.type_info(shapes.row(part)), part.name)}


def limits(shape, path, required=False):
    members = shape.types if isinstance(shape, types.UnionType) else [shape]
    null = any(isinstance(it, types.NoneType) for it in members)
    [shape] = [it for it in members if not isinstance(it, types.NoneType)]
    facts = {"type": type(shape).__name__.removesuffix("Type").lower(), "null": null, "required": required}
    match shape:
        case types.StructType() | types.TypedDictType():
            facts["type"] = "object"
            for field in shape.fields:
                yield from limits(field.type, f"{path}.{field.name}", field.required)
        case types.ListType():
            yield from limits(shape.item_type, f"{path}[]")
        case types.DictType():
            yield from limits(shape.key_type, f"{path}{{key}}")
            yield from limits(shape.value_type, f"{path}{{}}")
        case types.LiteralType():
            facts |= {"type": "str", "words": sorted(shape.values)}
        case types.EnumType():
            facts |= {"type": "str", "words": sorted(map(str, shape.cls))}
    for fact, names in (("least", ("ge", "min_length")), ("most", ("le", "max_length"))):
        for name in names:
            if (limit := getattr(shape, name, None)) is not None:
                facts[fact] = limit
    yield path, {name: it for name, it in facts.items() if it is not False}


def still_takes(today, released):
    """Whether today's facts about a value let through all that the released ones did."""
    return (
        today.get("type") == released["type"]
        and today.get("null", False) >= released.get("null", False)
        and today.get("required", False) <= released.get("required", False)
        and today.get("least", -math.inf)
        <= released.get("least", 0 if released["type"] != "int" else -math.inf)
        and today.get("most", math.inf) >= released.get("most", math.inf)
        and ("words" not in today or set(today["words"]) >= set(released.get("words", [None])))
    )
