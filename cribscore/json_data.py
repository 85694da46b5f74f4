"""How the library's values become JSON data, and come back from it, by their type annotations."""

import re
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Self, get_args, get_origin, get_type_hints

from cribscore.cards import Card
from cribscore.documents import Node
from cribscore.errors import quote


class Tagged:
    """The base of a family of dataclasses, whose JSON names the member as its `type`."""

    __slots__ = ()
    _kinds: ClassVar[dict[str, type]]

    def __init_subclass__(cls) -> None:
        if Tagged in cls.__bases__:
            cls._kinds = {}
        elif cls.__module__.startswith("cribscore."):
            cls._kinds[tag_of(cls)] = cls

    @classmethod
    def _read(cls, data: object, name: str) -> Self:
        value: Self = read_as(cls, Node(data, name))
        return value


def tag_of(kind: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


def members_of(family: type[Tagged]) -> dict[str, type]:
    return {tag: kind for tag, kind in family._kinds.items() if issubclass(kind, family)}


@cache
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def json_data(value: Any) -> Any:
    """A card, score, event, move or tuple of them, as data that `json.dumps` takes."""
    if isinstance(value, Card | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [json_data(item) for item in value]
    if not is_dataclass(value):
        return value
    data = {field.name: json_data(getattr(value, field.name)) for field in fields(value)}
    return {"type": tag_of(type(value)), **data} if isinstance(value, Tagged) else data


def fields_data(value: Any) -> dict[str, Any]:
    """The same for one dataclass."""
    return dict(json_data(value))


def read_as(kind: Any, node: Node) -> Any:
    """The reverse of `json_data`. A fault is named by its place."""
    if get_origin(kind) is tuple:
        return tuple(read_as(get_args(kind)[0], entry) for entry in node.entries())
    if isinstance(kind, UnionType) and NoneType in get_args(kind):
        return None if node.value is None else read_as(get_args(kind)[0], node)
    if kind in (int, bool):
        return node.of_type(kind)
    if kind is Card:
        with node.blamed():
            return Card(node.of_type(str))
    if not isinstance(kind, type):  # One of some names, which its owner checks.
        return node.of_type(str)
    if issubclass(kind, Enum):
        return _chosen({member.value: member for member in kind}, node)
    if issubclass(kind, Tagged):
        data = dict(node.of_type(dict))
        kind = _chosen(members_of(kind), Node(data.pop("type", None), f"{node.path}.type"))
        node = node._replace(value=data)
    types = field_types(kind)
    values = {name: read_as(types[name], part) for name, part in node.fields(*types).items()}
    derived = {name: values.pop(name) for name in getattr(kind, "_derived", ())}
    with node.blamed():
        made = kind(**values)
    for name, value in derived.items():
        if getattr(made, name) != value:
            raise node.error(f"its {name} should be {getattr(made, name)}, not {value}")
    return made


def _chosen(choices: dict[str, Any], node: Node) -> Any:
    if not isinstance(node.value, str) or node.value not in choices:
        raise node.error(f"expected one of {', '.join(choices)}, found {quote(node.value)}")
    return choices[node.value]
