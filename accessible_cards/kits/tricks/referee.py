"""Tricks with real cards: a card that comes twice, a suit that was not followed, and a deal told by its outcome."""

from abc import abstractmethod
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card
from accessible_cards.kits.tricks.rules import T, TrickRules
from accessible_cards.kits.tricks.words import BackToTheCards, Reckon, TheRest, Took, TookTheTrick
from accessible_cards.table.kit.dialogue import Ask, Echo, Refusal, offer, overruling
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.referee import Referee


class TrickReferee(Referee[T]):
    rules: TrickRules[T]

    @abstractmethod
    def _outcome(self, state: T, took: Took, tell: Tell) -> T: ...

    @abstractmethod
    def _with_the_rest(self, state: T, seat: int) -> Took: ...

    def obey(self, state: T, seat: int, command: c.Move | c.Correction, tell: Tell) -> T:
        if command == c.Trust():
            return replace(state, insisted=True)
        return replace(super().obey(state, seat, command, tell), insisted=False)

    def under_way(self, state: T) -> bool:
        return self.rules.under_way(state)

    def _doubt(self, state: T, reason: str, said: c.Said) -> None:
        if not (state.insisted or state.trusting):
            raise Refusal(reason, offer=overruling(said))

    def _play(self, state: T, seat: int, move: c.Move, tell: Tell) -> T:
        if state.reckoning:
            back = offer("Shall we go back to the cards?", c.Said(BackToTheCards())) if any(state.counts) else None
            raise Refusal("I am scoring this deal, and need a number.", offer=back)
        if isinstance(move, c.Lay) and move.card.suit:
            if state.pile and (seat, move.card) == (state.laid_by[-1], state.pile[-1]):
                raise Echo(f"Yes, I have the {move.card.words}.")
            self.rules.expect_turn(state, seat)
            self._check(state, seat, move.card)
        return self.rules.play(state, seat, move, tell)

    def _check(self, state: T, seat: int, card: Card) -> None:
        said, name = c.Said(c.Lay(card), seat), self.seats.name(seat)
        if card not in self.rules.pack(len(state.players)):
            self._doubt(state, f"The {card.words} is left out with {len(state.players)} players.", said)
        if card in state.gone:
            self._doubt(state, f"{self.seats.name(state.who_laid(card))} has laid the {card.words} already.", said)
        if card.suit and card.suit in state.voids(seat) and not (state.insisted or state.trusting):
            trick = next(each for each in reversed(state.past) if each.cards[0].suit is card.suit)
            instead = trick.cards[trick.by.index(seat)].words
            noticed = f"Just checking: {name} did not follow {card.suit.word} earlier. I heard the {instead}."
            raise Ask(offer(f"{noticed} Shall I take the {card.words} anyway?", c.Said(c.Trust()), said))

    def _unheard(self, state: T, tell: Tell) -> T:
        """The card is asked for when the others have laid."""
        if state.reckoning or state.leader is None or not self.rules.to_lay(state)[1:]:
            raise Refusal(f"I need {self.seats.whose(state.turn)} card first.")
        return replace(state, turn=self.rules.next_turn(state, state.turn))

    def _correct(self, state: T, correction: c.Correction, tell: Tell) -> T:
        match correction:
            case Took():
                return self._outcome(state, correction, tell)
            case TheRest(seat):
                self._expect_playing(state, seat)
                if not self.under_way(state):
                    raise Refusal("Nothing has been taken yet.", way_on=f"Say: {Reckon.WORDS}.")
                return self._outcome(state, self._with_the_rest(state, seat), tell)
            case Reckon():
                return self._reckoning(state, tell)
            case BackToTheCards():
                return self._back_to_the_cards(state)
            case TookTheTrick(seat):
                return self._given_the_trick(state, seat, tell)
            case c.SetTurn(seat):
                return self._turn_of(state, seat)
            case c.SetDealer() if not self.under_way(state):
                return self.rules.dealt_afresh(super()._correct(state, correction, tell))
            case c.NewRound() if self.under_way(state):
                question = offer("Shall we score it?", c.Said(Reckon()))
                raise Refusal("This deal is not scored yet.", way_on="To drop it, say misdeal.", offer=question)
            case c.Misdeal():
                state = replace(state, misdeals=state.misdeals + 1)
        return super()._correct(state, correction, tell)

    def _reckoning(self, state: T, tell: Tell) -> T:
        return replace(state, reckoning=True)

    def _back_to_the_cards(self, state: T) -> T:
        if not state.reckoning:
            raise Echo("Yes, call the next card.")
        if not any(state.counts):
            raise Refusal("Every card has been laid.", way_on="Say undo to go back.")
        first = state.players[0] if state.leader is None else state.leader
        turn = self.rules.next_turn(state, state.laid_by[-1]) if state.laid_by else first
        return replace(state, reckoning=False, turn=turn)

    def _turn_of(self, state: T, seat: int) -> T:
        self._expect_playing(state, seat)
        name = self.seats.name(seat)
        if state.reckoning:
            return replace(state, turn=seat)
        if seat in state.laid_by:
            way_on = f"Call the rest of it, from {self.seats.whose(state.turn)} card. Or play on, and at the end say"
            raise Refusal(f"{name} has laid to this trick already.", way_on=f"{way_on}: {Reckon.WORDS}.")
        if state.past and not state.pile and seat != state.leader:
            question = offer(f"Did {name} take it?", c.Said(TookTheTrick(seat)))
            raise Refusal(f"By the cards, {self.seats.name(state.past[-1].taker)} took that trick.", offer=question)
        return replace(state, turn=seat, leader=state.leader if state.pile else seat)

    def _given_the_trick(self, state: T, seat: int, tell: Tell) -> T:
        self._expect_playing(state, seat)
        if state.reckoning:
            raise Refusal("I am scoring this deal, and need a number.")
        if state.pile:
            way_on = f"Or play on, and at the end say: {Reckon.WORDS}."
            raise Refusal(f"I still need {self.seats.whose(state.turn)} card.", way_on=way_on)
        if not (trick := state.past[-1] if state.past else state.last_deal_ended):
            raise Refusal("No trick has been taken yet.")
        if seat == trick.taker:
            raise Echo(f"Yes, {self.seats.name(seat)} took it.")
        if not state.past:
            raise Refusal("That deal has been scored.", way_on="Say undo to go back to it.")
        return self.rules.taken(replace(state, past=state.past[:-1]), trick._replace(taker=seat), tell)
