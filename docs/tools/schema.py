"""The JSON Schema of moves, events, views and records, from their types."""

import json
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from cribscore import Card, Event, Move, View
from cribscore.game.records import NEWEST_VERSION, GameData, MatchData
from cribscore.game.view import view_types
from cribscore.json_data import Tagged, field_types, members_of, tag_of

Schema = dict[str, Any]
_PLAIN = {int: "integer", bool: "boolean", str: "string", NoneType: "null", dict: "object"}
# For moves and records, which are read by the library. Views and events may gain keys.
_CLOSED = {"additionalProperties": False}


def schema_text() -> str:
    definitions: dict[str, Schema] = {}
    roots = [_schema(kind, definitions) for kind in (Move, Event, View)]
    for name, kind in (("game", GameData), ("match", MatchData)):
        header = {"format": Literal[f"cribscore-{name}"], "version": Literal[NEWEST_VERSION]}
        title = f"{name.capitalize()}Record"
        definitions[title] = _object(header | get_type_hints(kind), definitions) | _CLOSED
        roots.append({"$ref": f"#/$defs/{title}"})
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "cribscore's moves, events, views and records",
        "oneOf": roots,
        "$defs": dict(sorted(definitions.items())),
    }
    return json.dumps(schema, indent=1) + "\n"


def _schema(kind: Any, definitions: dict[str, Schema]) -> Schema:
    origin, parts = get_origin(kind), get_args(kind)
    if (origin or kind) in _PLAIN:
        return {"type": _PLAIN[origin or kind]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(part, definitions) for part in parts]}
    if origin in (tuple, list):
        is_fixed = origin is tuple and ... not in parts
        size = {"minItems": len(parts), "maxItems": len(parts)} if is_fixed else {}
        return {"type": "array", "items": _schema(parts[0], definitions), **size}
    if kind.__name__ not in definitions:
        definitions[kind.__name__] = _definition(kind, definitions)
    return {"$ref": f"#/$defs/{kind.__name__}"}


def _definition(kind: Any, definitions: dict[str, Schema]) -> Schema:
    if kind is Card:
        return {"type": "string", "pattern": "^[A2-9TJQK][CDHS]$"}
    if kind is View:
        return _object(view_types(), definitions)
    if kind in (Move, Event):
        members = sorted(members_of(kind).items())
        return {"oneOf": [_schema(member, definitions) for _, member in members]}
    if issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    tag = {"type": Literal[tag_of(kind)]} if issubclass(kind, Tagged) else {}
    types = field_types(kind) if hasattr(kind, "__dataclass_fields__") else get_type_hints(kind)
    is_closed = issubclass(kind, Move) or is_typeddict(kind)
    return _object(tag | types, definitions) | (_CLOSED if is_closed else {})


def _object(types: dict[str, Any], definitions: dict[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": {name: _schema(kind, definitions) for name, kind in types.items()},
        "required": list(types),
    }
