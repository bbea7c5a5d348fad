"""What happens in Blackberries."""

from dataclasses import dataclass
from enum import Enum, auto

from accessible_cards.cards import Card, Cards, Suit
from accessible_cards.table.events import Public


class Cause(Enum):
    STUCK = auto()
    TWOS = auto()
    ACE = auto()
    NO_CALL = auto()


@dataclass(frozen=True)
class Laid(Public):
    seat: int
    card: Card
    owed: int


@dataclass(frozen=True)
class SuitNamed(Public):
    seat: int
    suit: Suit


@dataclass(frozen=True)
class PickedUp(Public):
    seat: int
    taken: int
    wanted: int
    cause: Cause


@dataclass(frozen=True)
class AceAgreed(Public):
    pass


@dataclass(frozen=True)
class Refilled(Public):
    pass


@dataclass(frozen=True)
class LastCardCalled(Public):
    seat: int


@dataclass(frozen=True)
class NotLastCard(Public):
    seat: int
    left: int


@dataclass(frozen=True)
class WentOut(Public):
    seat: int


@dataclass(frozen=True)
class Named(Public):
    cards: Cards


@dataclass(frozen=True)
class Tallied(Public):
    seat: int
    points: int
    score: int
