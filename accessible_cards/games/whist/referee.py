"""Whist with real cards: the table says what is trumps, and may give only the tricks of one side."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Suit
from accessible_cards.english import counted
from accessible_cards.games.whist.rules import BOOK, TRICKS, Recounted, SetTrumps, TrumpsAre, Whist, WhistRules
from accessible_cards.kits.tricks.referee import TrickReferee
from accessible_cards.kits.tricks.words import Took
from accessible_cards.table.kit.dialogue import Ask, Echo, Refusal, offer
from accessible_cards.table.kit.events import Tell, ignore


class WhistReferee(TrickReferee[Whist]):
    rules: WhistRules

    def _play(self, state: Whist, seat: int, move: c.Move, tell: Tell) -> Whist:
        if isinstance(move, c.Lay) and move.card.suit and not (state.trumps_known or state.reckoning):
            question = f"I need trumps first. Is the {move.card.words} the card that was turned up?"
            raise Ask(offer(question, c.Said(SetTrumps(move.card.suit))))
        return super()._play(state, seat, move, tell)

    def _correct(self, state: Whist, correction: c.Correction, tell: Tell) -> Whist:
        if isinstance(correction, SetTrumps):
            return self._with_trumps(state, correction.suit, tell)
        after = super()._correct(state, correction, tell)
        kept = isinstance(correction, c.SetDealer)
        return replace(after, trumps=state.trumps, trumps_known=state.trumps_known) if kept else after

    def _with_trumps(self, state: Whist, suit: Suit | None, tell: Tell) -> Whist:
        """Tricks that were judged by the wrong trumps are played again, since each decides who leads the next."""
        tell(TrumpsAre(suit))
        after = replace(state, trumps=suit, trumps_known=True)
        if not state.past or state.reckoning or suit is state.trumps:
            return after
        first = state.past[0].by[0]
        again = replace(
            self.rules.dealt_afresh(replace(state, past=())), trumps=suit, trumps_known=True, leader=first, turn=first
        )
        for card in state.gone:
            again = self.rules.play(again, again.turn, c.Lay(card), ignore)
        if again.past == state.past:
            return after
        tell(Recounted(again))
        return again

    def _outcome(self, state: Whist, took: Took, tell: Tell) -> Whist:
        (seat, share), said = took.shares[0], c.Said(took)
        side = self.seats.side(seat)
        tricks = self._tricks_of_the_first_side(took, side)
        if tricks > TRICKS:
            raise Refusal(f"There are only {TRICKS} tricks.")
        if state.past and not (took.shares[1:] or state.reckoning) and share == state.tricks_of(side) <= BOOK:
            raise Echo(f"Yes, {counted(share, 'trick')} so far.")
        if not state.tricks_of(side) <= tricks <= state.tricks_of(side) + TRICKS - len(state.past):
            so_far = f"{counted(state.tricks_of(side), 'trick')} out of {len(state.past)}"
            self._doubt(state, f"{self.seats.owning(seat, 'side')} has {so_far} so far.", said)
        if state.just_dealt and not state.insisted and (doubt := self._of_the_last_deal(state, seat, tricks)):
            raise Ask(offer(f"{doubt} Is this a new deal?", c.Said(c.Trust()), said))
        return self.rules.score(replace(state, last_told=() if took.shares[1:] else took.shares), seat, tricks, tell)

    def _of_the_last_deal(self, state: Whist, seat: int, tricks: int) -> str:
        """Why this figure may be more about the deal just scored."""
        side = self.seats.side(seat)
        for winner, won in state.outcomes[-1:]:
            if winner not in side and tricks == TRICKS - won:
                return "That fits the deal just scored."
        for other, theirs in state.last_told:
            if other != seat and other in side and tricks + theirs <= TRICKS:
                taken = f"I took {self.seats.whose(other)} {theirs} for the whole side."
                return f"{taken} If that was wrong, say undo, and give the two together."
        return ""

    def _with_the_rest(self, state: Whist, seat: int) -> Took:
        return Took(((seat, state.tricks_of(self.seats.side(seat)) + TRICKS - len(state.past)),))

    def _tricks_of_the_first_side(self, took: Took, side: tuple[int, ...]) -> int:
        """One figure is a side's. With both partners named, each is that player's own."""
        ours, theirs = ([n for seat, n in took.shares if (seat in side) == mine] for mine in (True, False))
        if not theirs and len(dict(took.shares)) == len(set(ours)) == len(ours):
            return sum(ours)
        if len(dict(took.shares)) < len(took.shares) or len(ours) != len(theirs):
            raise Refusal(
                "Give one figure for a side.", way_on=f"Such as: {self.seats.name(side[0])} took nine tricks."
            )
        if (total := sum(ours) + sum(theirs)) != TRICKS:
            raise Refusal(f"That makes {total}, but there are {TRICKS} tricks.", way_on="Count them again.")
        return sum(ours)
