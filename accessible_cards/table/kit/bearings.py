"""What a referee that has lost track must be told, to go on. Each game's host lists its own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from accessible_cards import commands as c
from accessible_cards.table.kit.offers import A_NUMBER, Offer, saying
from accessible_cards.table.kit.seats import Seats


class Bearing(NamedTuple):
    question: str
    offers: tuple[Offer, ...]
    reads: Callable[[c.Command], c.Command | None]
    """The correction that an answer stands for. None if it is no answer."""
    holds: Callable[[Any, Any], bool]
    """Whether a state is already as that correction says."""
    after_no_answer: bool = False
    """It is asked only if the last one could not be answered."""


def _total(answer: c.Command) -> c.Command | None:
    match answer:
        case c.Number(total) | c.SetTotal(total):
            return c.SetTotal(total)
    return None


def total(question: str = "What is the total?") -> Bearing:
    return Bearing(question, (A_NUMBER,), _total, lambda state, told: not state.adrift and state.total == told.total)


def top_card(named: Offer) -> Bearing:
    def reads(answer: c.Command) -> c.Command | None:
        if not isinstance(answer, c.Lay | c.SetTop):
            return None
        return c.SetTop(answer.card)

    def holds(state: Any, told: c.SetTop) -> bool:
        return bool(state.pile) and state.pile[-1].could_be(told.card)

    return Bearing("What is the top card?", (named,), reads, holds)


def dealer(seats: Seats) -> Bearing:
    def reads(answer: c.Command) -> c.Command | None:
        return c.SetDealer(answer.seat) if isinstance(answer, c.Name | c.SetDealer) else None

    return Bearing("Who dealt?", saying(*seats.names), reads, lambda state, told: state.dealer == told.seat)


def turn(seats: Seats) -> Bearing:
    def reads(answer: c.Command) -> c.Command | None:
        return c.SetTurn(answer.seat) if isinstance(answer, c.Name | c.SetTurn) else None

    return Bearing("Whose turn is it?", saying(*seats.names), reads, lambda state, told: state.turn == told.seat)
