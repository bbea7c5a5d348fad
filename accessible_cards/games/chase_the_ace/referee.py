"""Chase the Ace with real cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Rank
from accessible_cards.games.chase_the_ace.rules import Chase, ChaseRules
from accessible_cards.table.dialogue import Refusal, overruling
from accessible_cards.table.events import Tell
from accessible_cards.table.referee import Referee


class ChaseReferee(Referee[Chase]):
    rules: ChaseRules

    def _play(self, state: Chase, seat: int, move: c.Move, tell: Tell) -> Chase:
        after = self.rules.play(state, seat, move, tell)
        if isinstance(move, c.Lay):
            if seat in state.kings and move.card.rank is not Rank.KING and not state.trusting:
                raise Refusal(f"{self.seats.subject(seat)} turned up a king.", offer=overruling(c.Said(move, seat)))
            self._expect_unseen(state, state.pile, move.card, c.Said(move, seat))
        return after

    def _under_way(self, state: Chase) -> bool:
        return state.showing or state.turn != self.rules.still_in(state, state.dealer)[0]

    def _correct(self, state: Chase, correction: c.Correction, tell: Tell) -> Chase:
        state = super()._correct(state, correction, tell)
        if state.winners or not state.showing:
            return state
        if not isinstance(correction, c.SetTurn):
            return self.rules.ask_next(state, tell)
        if not state.pile:
            return replace(state, showing=False)
        kept = [(seat, card) for seat, card in zip(state.shown_by, state.pile, strict=True) if seat != state.turn]
        return replace(state, shown_by=tuple(seat for seat, _ in kept), pile=tuple(card for _, card in kept))
