"""The library's values as JSON, both ways. A fault in a record is named by its place."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, get_args, get_origin, get_type_hints

from cribscore.cards import Card
from cribscore.errors import CribbageError, InvalidRecordError, quote

LARGEST_RECORD = 1_000_000
_DEEPEST = 32
_KINDS = {"game": "a game", "match": "a match", "opponent": "an opponent"}
_TYPE_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
T = TypeVar("T")


class Node(NamedTuple):
    """A value in a record, and the path to it."""

    value: Any
    path: str = ""

    def error(self, problem: object) -> InvalidRecordError:
        return InvalidRecordError(f"{self.path or 'the record'}: {problem}")

    def of_type(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            name = _TYPE_NAMES.get(kind, "true or false")
            raise self.error(f"expected {name}, found {quote(self.value)}")
        return self.value

    def entries(self) -> list[Node]:
        return [Node(item, f"{self.path}[{i}]") for i, item in enumerate(self.of_type(list))]

    def fields(self, *keys: str) -> dict[str, Node]:
        """The members of an object that must have exactly these keys."""
        members = self.of_type(dict)
        for key in keys:
            if key not in members:
                raise self.error(f"'{key}' is missing")
        for key in members.keys() - keys:
            raise self.error(f"unknown key {quote(key)}")
        return {key: Node(members[key], f"{self.path}.{key}".lstrip(".")) for key in keys}

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Reports the library's own refusals as faults at this place."""
        try:
            yield
        except InvalidRecordError:
            raise
        except CribbageError as error:
            raise self.error(error) from None


def write_document(data: dict[str, Any]) -> str:
    """JSON text that `read_document` is sure to take back unchanged."""
    problem = _find_problem(data, "", 0)
    if problem:
        raise CribbageError(f"cannot save {problem}")
    text = json.dumps(data, indent=1) + "\n"
    if len(text) > LARGEST_RECORD:
        raise CribbageError(f"cannot save: the record would be over 1 MB ({len(text):,} bytes)")
    return text


def read_document(text: str | bytes) -> Node:
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidRecordError(f"a record must be JSON text or bytes, not {quote(text)}")
    if len(text) > LARGEST_RECORD or (
        isinstance(text, str) and len(text.encode("utf-8", "replace")) > LARGEST_RECORD
    ):
        raise InvalidRecordError("the record is over the limit of 1 MB")
    try:
        # Text that was read from a Windows file may still have its byte order mark.
        unmarked = text.lstrip("\ufeff") if isinstance(text, str) else text
        data = json.loads(unmarked, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise InvalidRecordError(
            f"byte {error.start} is not valid {error.encoding.upper()}: "
            "save the record again with UTF-8 as its encoding"
        ) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InvalidRecordError("the record is empty") from None
        found = error.doc[error.pos : error.pos + 20]
        raise InvalidRecordError(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}), "
            f"at {quote(found) if found else 'the end: the record is cut short'}"
        ) from None
    except RecursionError:
        raise InvalidRecordError(f"the record is nested more than {_DEEPEST} deep") from None
    except InvalidRecordError:
        raise
    except ValueError:
        raise InvalidRecordError("the record holds a number with too many digits") from None
    problem = _find_problem(data, "", 0)
    if problem:
        raise InvalidRecordError(problem)
    return Node(data)


def read_versioned(text: str | bytes, kind: str, newest: int) -> tuple[Node, int]:
    """A record's body and its version, once those have been checked."""
    root = read_document(text)
    body = dict(root.of_type(dict))
    found = body.pop("format", None)
    if found != f"cribscore-{kind}":
        for other in _KINDS:
            if found == f"cribscore-{other}":
                raise root.error(f"this is {_KINDS[other]}, not {_KINDS[kind]}")
        raise root.error(f"'format' must be 'cribscore-{kind}', found {quote(found)}")
    version = Node(body.pop("version", None), "version")
    if version.of_type(int) > newest:
        raise version.error(
            f"{quote(version.value)} is newer than this cribscore reads ({newest}): upgrade it"
        )
    if version.value < 1:
        raise version.error(f"there is no version {quote(version.value)}")
    return Node(body), version.value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise InvalidRecordError(f"the key {quote(key)} appears twice in one object")
        members[key] = value
    return members


def _find_problem(value: object, path: str, depth: int) -> str | None:
    """Why `value` is not plain JSON data, if it is not."""
    where = path.lstrip(".")[:100] or "the record"
    if depth > _DEEPEST:
        return f"{where}: nested more than {_DEEPEST} deep"
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                return f"{where}: the key {quote(key)} is not text"
        children = [(f"{path}.{quote(key)[1:-1]}", item) for key, item in value.items()]
    elif isinstance(value, list | tuple):
        children = [(f"{path}[{index}]", item) for index, item in enumerate(value)]
    elif (
        isinstance(value, str | None)
        or (isinstance(value, int) and value.bit_length() < 10_000)
        or (isinstance(value, float) and math.isfinite(value))
    ):
        return None
    else:
        return f"{where}: {quote(value)} is not JSON data"
    return next(filter(None, (_find_problem(item, at, depth + 1) for at, item in children)), None)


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
