"""The library's values as JSON, both ways. A fault in a record is named by its place."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, get_args, get_origin, get_type_hints

from cribscore.cards import PLAIN_SPELLINGS, Card, parse_ranks, require_count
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

    def fields(self, *keys: str, others_allowed: bool = False) -> dict[str, Node]:
        """These members of an object, which must have them all."""
        members = self.of_type(dict)
        for key in keys:
            if key not in members:
                raise self.error(f"'{key}' is missing")
        for key in () if others_allowed else members.keys() - keys:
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
    _may_gain_keys: ClassVar[bool] = False  # Whether reading passes over keys that are not known.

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
    """One dataclass as data that `json.dumps` takes."""
    return dict(json_data(value))


def read_as(kind: Any, node: Node) -> Any:
    """The reverse of `json_data`. A fault is named by its place."""
    return _reader(kind, False)(node.value, node.path)


# A path, or a place and a key within it. It is spelt out only for an error.
_Place = str | tuple["_Place", str | int]
_Reader = Callable[[Any, _Place], Any]


def _node(value: object, place: _Place) -> Node:
    if isinstance(place, str):
        return Node(value, place)
    within, key = _node(None, place[0]).path, place[1]
    return Node(value, f"{within}[{key}]" if isinstance(key, int) else f"{within}.{key}")


@cache
def _reader(kind: Any, others_allowed: bool) -> _Reader:
    """What reads one type. Working that out takes far longer than reading a value."""
    if get_origin(kind) is tuple:
        item = _reader(get_args(kind)[0], others_allowed)
        entries = _reader(list, False)
        return lambda value, place: tuple(
            [item(entry, (place, at)) for at, entry in enumerate(entries(value, place))]
        )
    if isinstance(kind, UnionType) and NoneType in get_args(kind):
        given = _reader(get_args(kind)[0], others_allowed)
        return lambda value, place: None if value is None else given(value, place)
    if kind in (int, bool, str, list):
        return lambda value, place: (
            value if type(value) is kind else _node(value, place).of_type(kind)
        )
    if kind is Card:
        return _read_card
    if issubclass(kind, Enum):
        return partial(_chosen, {member.value: member for member in kind})
    if issubclass(kind, Tagged):
        return _family_reader(kind)
    return _fields_reader(kind, others_allowed)


def _read_card(value: object, place: _Place) -> Card:
    if type(value) is str and value in PLAIN_SPELLINGS:
        return PLAIN_SPELLINGS[value]
    node = _node(value, place)
    with node.blamed():
        cards = parse_ranks(node.of_type(str))
        require_count(cards, 1, "it")
    return cards[0]


def _family_reader(family: type[Tagged]) -> _Reader:
    readers = {
        tag: _fields_reader(kind, family._may_gain_keys, "type")
        for tag, kind in members_of(family).items()
    }

    def read(value: Any, place: _Place) -> Any:
        members = value if type(value) is dict else _node(value, place).of_type(dict)
        return _chosen(readers, members.get("type"), (place, "type"))(members, place)

    return read


def _fields_reader(kind: type, others_allowed: bool, *tag: str) -> _Reader:
    """For a dataclass. Its `_derived` fields are not arguments, and are checked against it."""
    types, derived = field_types(kind), getattr(kind, "_derived", ())
    readers = {name: _reader(types[name], others_allowed) for name in types}
    keys = {*tag, *types}

    def read(value: Any, place: _Place) -> Any:
        if type(value) is not dict or value.keys() != keys:
            _node(value, place).fields(*tag, *types, others_allowed=others_allowed)
        given = {}
        for name, reader in readers.items():
            given[name] = reader(value[name], (place, name))
        for name in derived:
            del given[name]
        try:
            made = kind(**given)
        except CribbageError as error:
            raise _node(value, place).error(error) from None
        for name in derived:
            if getattr(made, name) != value[name]:
                problem = f"its {name} should be {getattr(made, name)}, not {value[name]}"
                raise _node(value, place).error(problem)
        return made

    return read


def _chosen(choices: dict[str, T], value: object, place: _Place) -> T:
    if type(value) is str and value in choices:
        return choices[value]
    raise _node(value, place).error(f"expected one of {', '.join(choices)}, found {quote(value)}")
