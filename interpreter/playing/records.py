"""A thing as a typed record, and the JSON Schema of a kind's records."""

from typing import Any

from ..runtime.state import State
from ..runtime.values import Constant, Point, Thing

Json = dict[str, Any]

_BASIC: dict[str, Json] = {
    "int": {"type": "integer"},
    "real": {"type": "number"},
    "bool": {"type": "boolean"},
    "text": {"type": "string"},
    "dice": {"type": "string", "description": "dice, such as 2d6+1"},
    "point": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
}
_EVERY_RECORD: dict[str, Json] = {
    "name": {"type": "string"},
    "label": {"type": "string"},
    "description": {"type": "string"},
    "copies": {"type": "integer", "minimum": 0},
    "rules": {"type": "string"},
}


def _split_map(sort: str) -> tuple[str, str]:
    """A key's type holds no map, so the first colon is the map's own."""
    key, _, value = sort[1:-1].partition(": ")
    return key, value


def _schema(sort: str, field: Json, document: Json) -> Json:
    if sort.endswith("?"):
        return {"anyOf": [_schema(sort[:-1], field, document), {"type": "null"}]}
    if sort.startswith("["):
        return {"type": "array", "items": _schema(sort[1:-1], field, document)}
    if sort.startswith("{"):
        key, value = _split_map(sort)
        keys = _schema(key, field, document)
        named = {"propertyNames": keys} if "enum" in keys else {}
        return {"type": "object", **named, "additionalProperties": _schema(value, field, document)}
    if sort in ("int", "real") and field["min"] is not None:
        return _BASIC[sort] | {"minimum": field["min"], "maximum": field["max"]}
    for index, enum in enumerate(document["enums"]):
        if enum["name"] == sort:
            return {
                "enum": [constant["name"] for constant in document["constants"] if constant["enum"] == index]
            }
    return _BASIC.get(sort, {"type": "string", "description": f"the name of a {sort}"})


def record_schema(document: Json, kind: int) -> Json:
    lineage, kinds = [kind], document["kinds"]
    while (parent := kinds[lineage[-1]]["parent"]) is not None:
        lineage.append(parent)
    fields = {index: field for index, field in enumerate(document["fields"]) if field["kind"] in lineage}
    given = {setting["field"] for above in lineage for setting in kinds[above]["settings"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A {kinds[kind]['name']} of {document['title']}",
        "type": "object",
        "properties": _EVERY_RECORD
        | {field["name"]: _schema(field["type"], field, document) for field in fields.values()},
        "required": [field["name"] for index, field in fields.items() if index not in given],
        "additionalProperties": False,
    }


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(_plain(key)): _plain(item) for key, item in value.items()}
    if isinstance(value, Point):
        return [value.x / 1000, value.y / 1000]
    if isinstance(value, Constant):
        return value.name
    return value if value is None or isinstance(value, int | float) else str(getattr(value, "key", value))


def record_of(state: State, thing: Thing) -> Json:
    return {
        slot.name: _plain(state.slots[slot.index][thing])
        for slot in state.program.fields
        if slot.kind in thing.kinds
    }
