"""What happens in Cribbage."""

from dataclasses import dataclass

from accessible_cards.cards import Card, Cards
from accessible_cards.games.cribbage.scoring import Points
from accessible_cards.table.events import Private, Public


@dataclass(frozen=True)
class Discarded(Public):
    seat: int


@dataclass(frozen=True)
class Kept(Private):
    thrown: Cards


@dataclass(frozen=True)
class StarterCut(Public):
    card: Card


@dataclass(frozen=True)
class Laid(Public):
    seat: int
    card: Card
    total: int
    scored: tuple[Points, ...]


@dataclass(frozen=True)
class PointsMiscalled(Public):
    called: int
    points: int


@dataclass(frozen=True)
class SaidGo(Public):
    seat: int


@dataclass(frozen=True)
class Bonus(Public):
    seat: int
    reason: str


@dataclass(frozen=True)
class Pegged(Public):
    seat: int
    score: int
    in_play: bool


@dataclass(frozen=True)
class NewCount(Public):
    pass


@dataclass(frozen=True)
class Named(Public):
    cards: Cards


@dataclass(frozen=True)
class Counted(Public):
    seat: int
    crib: bool
    cards: Cards
    starter: Card
    scored: tuple[Points, ...]
    claimed: int | None


@dataclass(frozen=True)
class Skunked(Public):
    seats: tuple[int, ...]
    double: bool
