"""What happens at a table, as frozen data. An event that is not marked `Public` or `Private` reaches nobody."""

from collections.abc import Callable
from dataclasses import dataclass

from accessible_cards.cards import Card, Cards
from accessible_cards.commands import Correction


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class Public(Event):
    pass


@dataclass(frozen=True)
class Private(Event):
    seat: int


Tell = Callable[[Event], None]


def ignore(event: Event) -> None:
    """A `Tell` for trying a move without making it."""


@dataclass(frozen=True)
class CutForDeal(Public):
    dealer: int
    card: Card


@dataclass(frozen=True)
class RoundBegun(Public):
    dealer: int
    round: int


@dataclass(frozen=True)
class Shuffled(Public):
    pass


@dataclass(frozen=True)
class HandDealt(Private):
    cards: Cards


@dataclass(frozen=True)
class Drew(Private):
    cards: Cards


@dataclass(frozen=True)
class LivesLost(Public):
    seat: int
    lost: int
    left: int


@dataclass(frozen=True)
class ScoreChanged(Public):
    seat: int
    added: int
    """0 if the score was given outright."""
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Corrected(Public):
    correction: Correction


@dataclass(frozen=True)
class Miscalled(Public):
    """The card stands, but the total or points called with it were not the referee's."""

    called: int
    total: int


@dataclass(frozen=True)
class Won(Public):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
