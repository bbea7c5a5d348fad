"""What can be asked of a game, and put right. A fact is a method of its host, marked with `@fact`.

A game that overrides such a method changes the answer. One that marks a method of its own adds a question.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from accessible_cards.commands import Asks, Topic
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.slots import Slot
from accessible_cards.table.kit.offers import Offer

Method = TypeVar("Method", bound=Callable[..., str])


class Fact(NamedTuple):
    question: str
    """Its blanks, such as `{number}`, reach the method by name."""
    examples: tuple[str, ...]
    method: str
    private: bool
    """The method is given the asker's view, not just the state, and nobody else hears the answer."""
    put_right: tuple[Offer, ...]
    sees_all: bool = False
    """In a game for one, the method is given every step so far, with its hidden cards."""
    slots: Mapping[str, Slot] | None = None
    """For blanks of the game's own."""


def fact(
    question: str,
    *examples: str,
    private: bool = False,
    put_right: tuple[Offer, ...] = (),
    sees_all: bool = False,
    slots: Mapping[str, Slot] | None = None,
) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["fact"] = Fact(question, examples, method.__name__, private, put_right, sees_all, slots)
        return method

    return mark


@cache
def facts_of(host: type) -> dict[str, Fact]:
    marked = (getattr(each, "fact", None) for kind in reversed(host.__mro__) for each in vars(kind).values())
    return {each.question: each for each in marked if each}


def own_facts(host: type) -> list[Fact]:
    """Beyond those that every game has."""
    return [each for each in facts_of(host).values() if not isinstance(each.question, Topic)]


def phrases_for(host: type) -> Iterator[Phrase]:
    def asks(of: Fact, **blanks: Any) -> Asks:
        return Asks(of.question, tuple(blanks.items()), of.private)

    return (Phrase(partial(asks, each), each.question, *each.examples, slots=each.slots) for each in own_facts(host))
