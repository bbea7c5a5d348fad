"""Chase the Ace with real cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Rank
from accessible_cards.games.chase_the_ace.rules import Chase, ChaseRules, Shown, Stick
from accessible_cards.table.kit.company import besides
from accessible_cards.table.kit.dialogue import Echo, Refusal, offer, overruling
from accessible_cards.table.kit.events import Public, Tell, ignore
from accessible_cards.table.kit.referee import Referee


class KingStands(Public):
    seat: int


class KingAgain(c.Move):
    """A king that has been counted already is called out in its place."""

    WORDS = "king"


class ChaseReferee(Referee[Chase]):
    rules: ChaseRules

    def _play(self, state: Chase, seat: int, move: c.Move, tell: Tell) -> Chase:
        if isinstance(move, KingAgain):
            tell(KingStands(seat))
            return replace(state, kings_unsaid=besides(state.kings_unsaid, seat))
        state = replace(state, kings_unsaid=())
        if isinstance(move, c.Lay) and (seat, move.card.rank) in zip(
            state.shown_by, (card.rank for card in state.pile), strict=True
        ):
            raise Echo(f"Yes, {move.card.rank.word}.")
        if isinstance(move, c.Lay) and not state.showing:
            chosen, missed = state, 0
            while not chosen.showing:
                chosen, missed = self._unheard(chosen, tell), missed + 1
            whose = chosen.turn if seat == state.turn else seat
            question = offer("Has everyone chosen?", c.Said(c.Unheard(missed)), c.Said(move, whose))
            raise Refusal(f"I am waiting for {self.seats.name(state.turn)} to stick or swap.", offer=question)
        after = self.rules.play(state, seat, move, tell)
        if isinstance(move, c.Lay):
            if seat in state.kings and move.card.rank is not Rank.KING and not state.trusting:
                raise Refusal(f"{self.seats.subject(seat)} turned up a king.", offer=overruling(c.Said(move, seat)))
            self._expect_unseen(state, state.pile, move.card, c.Said(move, seat))
        return self._with_kings_shown(after, tell)

    def _unheard(self, state: Chase, tell: Tell) -> Chase:
        """Only the show counts, so it makes no odds what they chose."""
        return super()._unheard(state, tell) if state.showing else self.rules.play(state, state.turn, Stick(), ignore)

    def _with_kings_shown(self, state: Chase, tell: Tell) -> Chase:
        """A king that was turned up is on the table already, so nobody is asked for it."""
        while state.showing and state.turn in state.kings and not state.over:
            tell(KingStands(state.turn))
            state = replace(state, kings_unsaid=(*state.kings_unsaid, state.turn))
            state = self.rules.play(
                state, state.turn, c.Lay(Card(Rank.KING)), lambda e: None if isinstance(e, Shown) else tell(e)
            )
        return state

    def under_way(self, state: Chase) -> bool:
        return state.showing or state.turn != self.rules.still_in(state, state.dealer)[0]

    def _correct(self, state: Chase, correction: c.Correction, tell: Tell) -> Chase:
        state = super()._correct(state, correction, tell)
        if state.over or not state.showing:
            return state
        if not isinstance(correction, c.SetTurn):
            return self._with_kings_shown(self.rules.ask_next(state, tell), tell)
        if not state.pile:
            return replace(state, showing=False)
        kept = [(seat, card) for seat, card in zip(state.shown_by, state.pile, strict=True) if seat != state.turn]
        return replace(state, shown_by=tuple(seat for seat, _ in kept), pile=tuple(card for _, card in kept))
