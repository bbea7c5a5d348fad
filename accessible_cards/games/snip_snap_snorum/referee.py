"""Snip Snap Snorum with real cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.games.snip_snap_snorum.rules import HAND_SIZE, Snorum, SnorumRules
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Corrected, Tell
from accessible_cards.table.kit.referee import Referee
from accessible_cards.table.kit.rules import changed


class SnorumReferee(Referee[Snorum]):
    rules: SnorumRules

    def _play(self, state: Snorum, seat: int, move: c.Move, tell: Tell) -> Snorum:
        after = self.rules.play(state, seat, move, tell)
        if isinstance(move, c.Lay):
            self._expect_unseen(state, state.pile, move.card, c.Said(move, seat))
        return after

    def _correct(self, state: Snorum, correction: c.Correction, tell: Tell) -> Snorum:
        match correction:
            case c.SetCardCount(seat, count):
                self._expect_in(state, seat)
                if count > HAND_SIZE:
                    raise Refusal("Nobody holds more than five cards in this game.")
                tell(Corrected(correction))
                state = replace(state, counts=changed(state.counts, seat, count), trusting=True)
            case c.SetTurn(seat):
                state = super()._correct(state, correction, tell)
                return replace(state, counts=changed(state.counts, seat, max(state.counts[seat], 1)))
            case _:
                state = super()._correct(state, correction, tell)
        order = self.rules.still_in(state, self.seats.right_of(state.turn))
        return state if state.over else self.rules.go_on(state, order, tell)
