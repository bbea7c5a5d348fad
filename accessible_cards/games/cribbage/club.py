"""The two moments at which a club's scorer speaks up: the end of a deal, and the end of the game."""

from accessible_cards.games.cribbage.rules import CribbageRules
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.table.events import Public, Tell


class DealEnded(Public):
    scores: tuple[int, ...]


class GameEnded(Public):
    """Follows the win and any skunks."""


class ClubRules(CribbageRules):
    def next_round(self, state: Cribbage, tell: Tell, dealer: int | None = None) -> Cribbage:
        if any(state.scores):
            tell(DealEnded(state.scores))
        return super().next_round(state, tell, dealer)

    def end_if_won(self, state: Cribbage, tell: Tell) -> Cribbage:
        state = super().end_if_won(state, tell)
        if state.winners:
            tell(GameEnded())
        return state
