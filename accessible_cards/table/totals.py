"""Table talk for games with a running total, where players call the total more often than the card."""

from collections.abc import Iterable, Sequence
from typing import Any

from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Lay, Number, Said, SetTotal, SetTurn
from accessible_cards.english import figure
from accessible_cards.table.dialogue import Answers, Ask, Question, Refusal, Wants, offer
from accessible_cards.table.events import Event, Miscalled, ignore
from accessible_cards.table.host import Heard
from accessible_cards.table.match import Match
from accessible_cards.table.rules import House, Rules, State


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
    after_both = rules.next_turn(state, rules.next_turn(state, state.turn))
    return Refusal(f"No card {sum_called}", offer=_missed_card(called, after_both))


def doubt_about(match: Match, events: Sequence[Event]) -> Question | None:
    """A wrong sum, just after the microphone was shut, may be the right sum of a card that went unheard."""
    called = next((event.called for event in events if isinstance(event, Miscalled)), None)
    state = match.position.state
    if called is None or match.dealing or not state.pile:
        return None
    try:
        match.after(match.position, [Said(SetTotal(called))], ignore)
    except Refusal:
        return None
    return _missed_card(called, match.rules.next_turn(state, state.turn))


def _missed_card(total: int, turn: int) -> Question:
    return offer(f"Did I miss a card, making it {figure(total)}?", Said(SetTurn(turn)), Said(SetTotal(total)))


def which_rank(text: str, ranks: Iterable[Rank], seat: int, *, dealt: bool) -> Ask:
    answers: Answers = {Lay(Card(r)): (Said(Lay(Card(r)), seat),) for r in ranks}
    return Ask(Question(text, Wants.CARD, answers, seat if dealt else None))
