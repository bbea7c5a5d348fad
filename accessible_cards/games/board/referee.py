"""What the board is told."""

from accessible_cards import commands as c
from accessible_cards.table.dialogue import Refusal
from accessible_cards.table.events import Tell
from accessible_cards.table.referee import Referee
from accessible_cards.table.rules import State

_LARGEST_SCORE = 999_999


class BoardReferee(Referee[State]):
    def _correct(self, state: State, correction: c.Correction, tell: Tell) -> State:
        match correction:
            case c.AddPoints(seat, points) if self.rules.lives and points >= 0:
                correction = c.SetScore(seat, state.scores[seat] + points)
        return super()._correct(state, correction, tell)

    def _expect_score(self, score: int) -> None:
        if self.rules.lives:
            super()._expect_score(score)
        elif abs(score) > _LARGEST_SCORE:
            raise Refusal(f"The board only counts to {_LARGEST_SCORE}.")
