"""The board keeps points or lives for any game. It has no moves, only what it is told."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.table.dialogue import Refusal
from accessible_cards.table.events import Tell
from accessible_cards.table.rules import Rules, State


class BoardRules(Rules[State]):
    state_type = State

    @property
    def target(self) -> int:
        return int(self.house["target"])

    def fresh_round(self, state: State) -> State:
        return state

    def play(self, state: State, seat: int, move: c.Move, tell: Tell) -> State:
        name = self.seats.names[0]
        example = f"{name} loses a life" if self.lives else f"{name} 4"
        raise Refusal(f"The board only keeps the score. Say something like: {example}.")

    def scored(self, state: State, seat: int, score: int) -> State:
        return replace(super().scored(state, seat, min(score, self.target or score)), turn=self.next_turn(state, seat))

    def end_if_won(self, state: State, tell: Tell) -> State:
        if self.target and self.target in state.scores:
            return self.win(state, (state.scores.index(self.target),), tell)
        return super().end_if_won(state, tell)
