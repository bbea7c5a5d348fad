"""Real cards, as a layer on top of the rules: it checks what is heard against what one pack can hold, keeps track
of cards that nobody named, and takes corrections. The table can see the cards and the referee cannot, so the table
has the last word.
"""

from dataclasses import replace
from typing import Generic

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards
from accessible_cards.english import counted
from accessible_cards.table.kit.dialogue import Echo, Refusal, overruling
from accessible_cards.table.kit.events import Corrected, RoundBegun, ScoreChanged, Tell
from accessible_cards.table.kit.rules import MOST_LIVES, Rules, S


class Referee(Generic[S]):
    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules
        self.seats = rules.seats

    def obey(self, state: S, seat: int, command: c.Move | c.Correction, tell: Tell) -> S:
        if isinstance(command, c.Move):
            after = self._play(state, seat, command, tell)
        else:
            after = self._correct(state, command, tell)
            if not after.over and not self.rules.is_playing(after, after.turn):
                after = replace(after, turn=self.rules.next_turn(after, after.turn))
        dealt = after.round != state.round
        adrift = after.adrift and not dealt and (isinstance(command, c.Move) or getattr(command, "total", None) is None)
        just_dealt = dealt and command != c.NewRound()
        return replace(after, just_dealt=just_dealt, trusting=after.trusting and not dealt, adrift=adrift)

    def _unheard(self, state: S, tell: Tell) -> S:
        """The player in turn has moved, and nobody knows how. A game that cannot go on without knowing refuses."""
        raise Refusal(f"I need {self.seats.whose(state.turn)} card first.")

    def _passed_on(self, state: S) -> S:
        return replace(state, turn=self.rules.next_turn(state, state.turn))

    def _play(self, state: S, seat: int, move: c.Move, tell: Tell) -> S:
        return self.rules.play(state, seat, move, tell)

    def _correct(self, state: S, correction: c.Correction, tell: Tell) -> S:
        rules = self.rules
        match correction:
            case c.Trust():
                return replace(state, trusting=True)
            case c.Together(scores):
                for each in scores:
                    state = state if state.over else self._correct(state, each, tell)
                return state
            case c.Unheard(cards, total):
                for _ in range(cards):
                    state = self._unheard(state, tell)
                return state if total is None else self._correct(replace(state, adrift=False), c.SetTotal(total), tell)
            case c.NewRound() if state.just_dealt:
                tell(RoundBegun(state.dealer, state.round))
                return state
            case c.NewRound():
                return rules.next_round(state, tell)
            case c.Misdeal():
                tell(Corrected(correction))
                return rules.next_round(state, tell, state.dealer if rules.is_playing(state, state.dealer) else None)
            case c.GainLives(seat, lives) if rules.lives:
                return self._set_score(state, seat, state.scores[seat] + lives, tell, added=lives)
            case c.SetTurn(seat):
                self._expect_playing(state, seat)
                return replace(state, turn=seat)
            case c.SetDealer(seat):
                self._expect_in(state, seat)
                tell(Corrected(correction))
                turn = state.turn if self.under_way(state) else rules.still_in(state, seat)[0]
                return replace(state, dealer=seat, turn=turn)
            case c.LoseLives(seats, lives) if rules.lives:
                return self._lose_lives(state, seats, lives, tell)
            case c.AddPoints(seat, points) if rules.lives and points < 0:
                return self._lose_lives(state, (seat,), -points, tell)
            case c.PutOut(seat) if rules.lives:
                if not rules.is_in(state, seat):
                    raise Echo(f"Yes, {self.seats.name(seat)} is out.")
                return self._lose_lives(state, (seat,), MOST_LIVES, tell)
            case c.AddPoints(seat, points) if not rules.lives:
                return self._set_score(state, seat, state.scores[seat] + points, tell, added=points)
            case c.SetScore(seat, score):
                return self._set_score(state, seat, score, tell)
            case c.SetCardCount(seat, count) if state.counts:
                held = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')}"
                raise Echo(f"Yes, {held}.") if count == state.counts[seat] else Refusal(f"By the rules, {held}.")
        raise Refusal(self._why_not(correction))

    def _why_not(self, correction: c.Correction) -> str:
        name = self.seats.names[0]
        match correction:
            case c.LoseLives() | c.GainLives() | c.PutOut():
                return f"This game has no lives. To change a score, say something like: {name} has 20."
            case c.AddPoints():
                return f"This game has lives, not points. Say something like: {name} loses a life."
            case c.SetTotal():
                return "This game has no running total."
        return "I do not need to count the cards in this game."

    def under_way(self, state: S) -> bool:
        return bool(state.pile)

    def _expect_unseen(self, state: S, seen: Cards, card: Card, said: c.Said) -> None:
        """Refuse a card that one pack cannot hold, but let the table overrule: the earlier one may be wrong."""
        if state.trusting:
            return
        if card.suit and card in seen:
            raise Refusal(f"The {card.words} has been seen already.", offer=overruling(said))
        if sum(other.rank is card.rank for other in seen) >= 4:
            raise Refusal(f"All four {card.rank.plural} have been seen already.", offer=overruling(said))

    def _expect_playing(self, state: S, seat: int) -> None:
        self._expect_in(state, seat)
        if not self.rules.is_playing(state, seat):
            name = self.seats.name(seat)
            raise Refusal(f"{name} is sitting out. If that is wrong, say: {name} is back.")

    def _expect_in(self, state: S, seat: int) -> None:
        self._expect_not_left(state, seat)
        if not self.rules.is_in(state, seat):
            name = self.seats.name(seat)
            raise Refusal(f"{name} is out. If that is wrong, say: {name} has one life.")

    def _expect_not_left(self, state: S, seat: int) -> None:
        if seat in state.company.left:
            name = self.seats.name(seat)
            raise Refusal(f"{name} has left. If that is wrong, say: {name} joins.")

    def _lose_lives(self, state: S, seats: tuple[int, ...], lives: int, tell: Tell) -> S:
        for seat in seats:
            self._expect_in(state, seat)
        if lives < 1:
            raise Refusal("That would lose nothing. Say how many lives are lost.")
        return self.rules.lose_lives(state, seats, lives, tell)

    def _set_score(self, state: S, seat: int, score: int, tell: Tell, added: int = 0) -> S:
        self._expect_not_left(state, seat)
        self._expect_score(score)
        after = self.rules.scored(state, seat, score)
        tell(ScoreChanged(seat, added, after.scores, state.scores[seat]))
        return self.rules.end_if_won(after, tell)

    def _expect_score(self, score: int) -> None:
        if score < 0:
            raise Refusal("A score cannot go below 0.")
        if self.rules.lives and score > MOST_LIVES:
            raise Refusal(f"Nobody can have more than {MOST_LIVES} lives.")
