"""States to plain data and back, guided by their type annotations."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from accessible_cards.cards import Card

T = TypeVar("T")


def difference(before: Any, after: Any) -> dict[str, object]:
    """The fields of a dataclass that changed, or all of them if there was no `before`."""
    values = {field.name: getattr(after, field.name) for field in fields(after)}
    return {name: _plain(value) for name, value in values.items() if before is None or value != getattr(before, name)}


def patched(kind: type[T], before: T | None, changes: object) -> T:
    """Raises ValueError unless the changes fit the type."""
    readers = _readers(kind)  # type: ignore[arg-type]
    if not isinstance(changes, Mapping) or not changes.keys() <= readers.keys():
        raise ValueError("unknown fields")
    try:
        kept = {} if before is None else {name: getattr(before, name) for name in readers}
        return kind(**kept | {name: readers[name](value) for name, value in changes.items()})
    except TypeError as error:
        raise ValueError("missing fields") from error


def _plain(value: object) -> object:
    match value:
        case Card():
            return value.code
        case Enum():
            return value.value
        case tuple():
            return [_plain(each) for each in value]
    return value


@cache
def _readers(kind: type) -> dict[str, Callable[[Any], Any]]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items()}


def _reader(hint: Any) -> Callable[[Any], Any]:
    if get_origin(hint) is tuple:
        item = _reader(get_args(hint)[0])
        return lambda value: tuple(map(item, expect(list, value)))
    if isinstance(hint, UnionType):
        present = _reader(next(option for option in get_args(hint) if option is not NoneType))
        return lambda value: None if value is None else present(value)
    if hint is Card:
        return lambda value: _card(expect(str, value))
    if issubclass(hint, Enum):
        return lambda value: hint(value)
    return lambda value: expect(hint, value)


_card = cache(Card.from_code)


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"expected {kind.__name__}")
    return value
