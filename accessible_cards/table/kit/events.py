"""What happens at a table, as frozen data. An event that is not marked `Public` or `Private` reaches nobody."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import dataclass_transform

from accessible_cards.cards import Card, Cards
from accessible_cards.commands import Correction


@dataclass_transform(frozen_default=True)
class Event:
    """Every subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Public(Event): ...


class Private(Event):
    seat: int


Tell = Callable[[Event], None]


def ignore(event: Event) -> None:
    """A `Tell` for trying a move without making it."""


class CutForDeal(Public):
    dealer: int
    card: Card


class RoundBegun(Public):
    dealer: int
    round: int


class Shuffled(Public): ...


class HandDealt(Private):
    cards: Cards


class TurnedUp(Public):
    """By the deal."""

    card: Card


class Drew(Private):
    cards: Cards


class LivesLost(Public):
    seat: int
    lost: int
    left: int


class ScoreChanged(Public):
    seat: int
    added: int
    """0 if the score was given outright."""
    scores: tuple[int, ...]
    was: int = 0


class Corrected(Public):
    correction: Correction


class CameOrWent(Public):
    text: str


class RuleSet(Public):
    meaning: str

    @property
    def text(self) -> str:
        return f"House rule. {self.meaning}"


class Miscalled(Public):
    """The card stands, but the total or points called with it were not the referee's."""

    called: int
    total: int


class Won(Public):
    winners: tuple[int, ...]
    scores: tuple[int, ...]


class NobodyWon(Public): ...
