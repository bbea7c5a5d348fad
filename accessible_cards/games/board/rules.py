"""The board keeps points or lives for any game. It has no moves, only what it is told."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.table.dialogue import Refusal
from accessible_cards.table.events import Tell
from accessible_cards.table.rules import Rules, State

_LARGEST_SCORE = 999_999


class BoardRules(Rules[State]):
    state_type = State

    @property
    def target(self) -> int:
        return int(self.house["target"])

    def _fresh_round(self, state: State) -> State:
        return state

    def _play(self, state: State, seat: int, move: c.Move, tell: Tell) -> State:
        name = self.seats.names[0]
        example = f"{name} loses a life" if self.lives else f"{name} 4"
        raise Refusal(f"The board only keeps the score. Say something like: {example}.")

    def _correct(self, state: State, correction: c.Correction, tell: Tell) -> State:
        match correction:
            case c.AddPoints(seat, points) if self.lives and points >= 0:
                correction = c.SetScore(seat, state.scores[seat] + points)
        return super()._correct(state, correction, tell)

    def _expect_score(self, score: int) -> None:
        if self.lives:
            super()._expect_score(score)
        elif abs(score) > _LARGEST_SCORE:
            raise Refusal(f"The board only counts to {_LARGEST_SCORE}.")

    def _scored(self, state: State, seat: int, score: int) -> State:
        return replace(super()._scored(state, seat, min(score, self.target or score)), turn=seat)

    def _after_score_change(self, state: State, tell: Tell) -> State:
        if self.target and self.target in state.scores:
            return self.win(state, (state.scores.index(self.target),), tell)
        return super()._after_score_change(state, tell)
