"""Frozen records to plain data and back, guided by their type annotations.

A record is a dataclass or a named tuple. Its fields may be numbers, text, cards, enums, tuples, other records, and
dictionaries of those by name, whose entries are saved only when they change.

cattrs was tried. It takes 40 ms to load, before a game's first word, and would save few lines: it has no notion of a
difference, and needs hooks to stop it reading "no" as true.
"""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, TypeVar, Union, get_args, get_origin, get_type_hints

from accessible_cards.cards import Card

T = TypeVar("T")
Reader = Callable[[Any], Any]


def difference(before: Any, after: Any) -> dict[str, object]:
    """The fields of a record that changed, or all of them if there was no `before`."""
    kind: type = type(after)
    values = {name: getattr(after, name) for name in _readers(kind)}
    changes = {name: value for name, value in values.items() if before is None or value != getattr(before, name)}
    return {name: _plain(value, before and getattr(before, name)) for name, value in changes.items()}


def patched(kind: type[T], before: T | None, changes: object) -> T:
    """Raises ValueError unless the changes fit the type."""
    readers = _readers(kind)  # type: ignore[arg-type]
    if not isinstance(changes, Mapping) or not changes.keys() <= readers.keys():
        raise ValueError("unknown fields")
    try:
        kept = {} if before is None else {name: getattr(before, name) for name in readers}
        read = {name: readers[name](value) for name, value in changes.items()}
        merged = {name: kept.get(name, {}) | value for name, value in read.items() if isinstance(value, dict)}
        return kind(**kept | read | merged)
    except TypeError as error:
        raise ValueError("missing fields") from error


def _is_record(kind: object) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


def _plain(value: object, before: Any = None) -> object:
    match value:
        case dict():
            return {key: _plain(each) for key, each in value.items() if not before or before.get(key) != each}
        case Card():
            return value.code
        case Enum():
            return value.value
        case _ if _is_record(value):
            return difference(None, value)
        case tuple():
            return [_plain(each) for each in value]
    return value


@cache
def _readers(kind: type) -> dict[str, Reader]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items() if get_origin(hint) is not ClassVar}


def _reader(hint: Any) -> Reader:
    parts = get_args(hint)
    if get_origin(hint) is tuple and parts[-1] is ...:
        item = _reader(parts[0])
        return lambda value: tuple(map(item, expect(list, value)))
    if get_origin(hint) is tuple:
        items = [_reader(part) for part in parts]
        return lambda value: tuple(read(each) for read, each in zip(items, expect(list, value), strict=True))
    if get_origin(hint) is dict:
        entry = _reader(parts[1])
        return lambda value: {key: entry(each) for key, each in expect(dict, value).items()}
    if get_origin(hint) in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        present = _reader(next(part for part in parts if part is not NoneType))
        return lambda value: None if value is None else present(value)
    if hint is Card:
        return lambda value: _card(expect(str, value))
    if _is_record(hint):
        return lambda value: patched(hint, None, value)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return lambda value: hint(value)
    if hint in (int, bool, str):
        return lambda value: expect(hint, value)
    # Found when the game starts, and not when someone tries to resume it.
    raise TypeError(f"a saved state cannot hold {hint}")


_card = cache(Card.from_code)


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"expected {kind.__name__}")
    return value
