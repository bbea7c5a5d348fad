"""Snip Snap Snorum with real cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card
from accessible_cards.games.snip_snap_snorum.rules import HAND_SIZE, Snorum, SnorumRules
from accessible_cards.table.kit.dialogue import Echo, Refusal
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

    def _unheard(self, state: Snorum, tell: Tell) -> Snorum:
        seat = state.turn
        counts = changed(state.counts, seat, max(state.counts[seat] - 1, 0))
        state = replace(state, counts=counts, matches=0, cry=0, last_seat=seat, unheard=True)
        return self.rules.go_on(state, self.rules.still_in(state, seat), tell)

    def _correct(self, state: Snorum, correction: c.Correction, tell: Tell) -> Snorum:
        match correction:
            case c.SetCardCount(seat, count):
                self._expect_in(state, seat)
                if count > HAND_SIZE:
                    raise Refusal("Nobody holds more than five cards in this game.")
                tell(Corrected(correction))
                state = replace(state, counts=changed(state.counts, seat, count), trusting=True)
            case c.SetTop(card):
                if not state.unheard and any(map(card.could_be, state.pile[-1:])):
                    raise Echo(f"Yes, {card.rank.word}.")
                tell(Corrected(c.SetTop(Card(card.rank))))
                pile = (*state.pile, card)
                return replace(state, pile=pile, matches=0, cry=0, top_given=True, unheard=False, trusting=True)
            case c.SetTurn(seat):
                state = super()._correct(state, correction, tell)
                return replace(state, counts=changed(state.counts, seat, max(state.counts[seat], 1)))
            case _:
                state = super()._correct(state, correction, tell)
        order = self.rules.still_in(state, self.seats.right_of(state.turn))
        return state if state.over else self.rules.go_on(state, order, tell)
