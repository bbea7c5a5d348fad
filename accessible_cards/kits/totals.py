"""Table talk for games with a running total, where players call the total more often than the card."""

from collections.abc import Iterable
from typing import Any

from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Lay, Number, Said, Unheard
from accessible_cards.english import figure
from accessible_cards.table.kit.dialogue import Answers, Ask, Question, Refusal, missed_card
from accessible_cards.table.kit.host import Heard
from accessible_cards.table.kit.offers import A_RANK
from accessible_cards.table.kit.rules import House, Rules, State


def called_total(heard: Heard, house: House) -> Number | None:
    """The total that the line calls, if it is not a card."""
    if isinstance(heard.move, Number):
        return heard.move
    numbers = (move for move in heard.moves if isinstance(move, Number))
    return next(numbers, None) if house["calls"] == "totals" else None


def no_card_makes(called: int, rules: Rules[Any], state: State) -> Refusal:
    """A total that does not fit is how a missed card comes to light."""
    sum_called = f"makes {figure(called)} from {figure(state.total or 0)}."
    if rules.seats.dealt:
        return Refusal(f"No card of yours {sum_called}")
    return Refusal(f"No card {sum_called}", offer=missed_card(called, Said(Unheard(2, called))))


def which_rank(text: str, ranks: Iterable[Rank], seat: int, *, dealt: bool) -> Ask:
    answers: Answers = {Lay(Card(r)): (Said(Lay(Card(r)), seat),) for r in ranks}
    return Ask(Question(text, answers, seat, private=dealt, or_else=(A_RANK,)))
