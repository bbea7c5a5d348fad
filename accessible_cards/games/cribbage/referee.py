"""Cribbage with real cards: naming the crib, suits that were never said or were misheard, and putting a deal right."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.english import counted
from accessible_cards.games.cribbage import state as s
from accessible_cards.games.cribbage.rules import HEELS, THREE_FOR_LAST, CribbageRules
from accessible_cards.games.cribbage.scoring import LIMIT
from accessible_cards.games.cribbage.state import SUIT_QUESTIONS, Cribbage, Need, Phase, Resuit, SkipToShow, Starter
from accessible_cards.table.kit.dialogue import Echo, Question, Refusal, overruling
from accessible_cards.table.kit.events import Corrected, Tell
from accessible_cards.table.kit.referee import Referee
from accessible_cards.table.kit.rules import changed


class CribbageReferee(Referee[Cribbage]):
    rules: CribbageRules

    def _play(self, state: Cribbage, seat: int, move: c.Move, tell: Tell) -> Cribbage:
        need = self.rules.need(state)
        match move:
            case Starter(card) if state.phase is not Phase.SHOW:
                return self._cut(state, card, tell)
            case c.Lay(card) if state.adrift:
                self.rules.expect_turn(state, seat)
                self._expect_new(state, card, c.Said(move, seat))
                hands = changed(state.hands, seat, (*state.hands[seat], card))
                return replace(self._unheard(state, tell), hands=hands, pile=(*state.pile, card))
            case c.CannotGo() if state.adrift:
                return self._passed_on(replace(state, gone=(*state.gone, seat)))
            case c.Lay(card) if need is Need.CARDS:
                return self._name(state, (card,), move, tell)
            case c.Several(cards) if need is Need.CARDS:
                return self._name(state, cards, move, tell)
            case c.Yes() | c.No() if need in SUIT_QUESTIONS:
                answers = changed(state.answers, SUIT_QUESTIONS.index(need), move == c.Yes())
                return replace(state, answers=answers, just_shown=None)
        after = self.rules.play(state, seat, move, tell)
        if isinstance(move, c.Lay):
            self._expect_new(state, move.card, c.Said(move, seat))
        if isinstance(move, c.CannotGo) and state.total + 10 <= LIMIT and not state.trusting:
            raise Refusal(f"Every card goes on {state.total}.", offer=overruling(c.Said(move, seat)))
        return after

    def _unheard(self, state: Cribbage, tell: Tell) -> Cribbage:
        """Nothing is pegged until the count is known."""
        seat = state.turn
        if state.phase is not Phase.PLAY or not state.counts[seat]:
            return super()._unheard(state, tell)
        counts = changed(state.counts, seat, state.counts[seat] - 1)
        return self._passed_on(replace(state, counts=counts, last_seat=seat, unbroken=0, adrift=True))

    def _cut(self, state: Cribbage, card: Card, tell: Tell) -> Cribbage:
        """A second starter puts the first one right."""
        if card == state.starter:
            raise Echo(f"Yes, the starter is the {card.words}.")
        self._expect_new(replace(state, starter=None), card, c.Said(Starter(card), state.turn))
        if not state.starter or state.starter.rank is not Rank.JACK:
            return self.rules.cut(state, card, tell)
        tell(s.StarterCut(card))
        state = replace(state, starter=card)
        if card.rank is Rank.JACK:
            return state
        return self._set_score(state, state.dealer, max(state.scores[state.dealer] - HEELS, 0), tell)

    def _name(self, state: Cribbage, cards: Cards, move: c.Move, tell: Tell) -> Cribbage:
        place = state.to_show[0]
        missing = self.rules.size_of(state, place) - len(state.hands[place])
        if len(cards) > missing:
            raise Refusal(f"That is too many. I need only {counted(missing, 'more card')}.")
        if len(known := [card for card in cards if card.suit]) > len(set(known)):
            raise Refusal("The same card cannot be there twice.")
        for card in cards:
            self._expect_new(state, card, c.Said(move, state.turn))
            state = self.rules.turn_up(state, (card,))
        if len(cards) == 1 or self.rules.need(state) not in (None, Need.COUNT):
            tell(s.Named(cards))
        return state

    def _expect_new(self, state: Cribbage, card: Card, said: c.Said) -> None:
        seen = state.seen
        if sum(other.rank is card.rank for other in seen) >= 4:
            raise Refusal(f"All four {card.rank.plural} have been seen already. Say undo if one was wrong.")
        if not card.suit or card not in seen:
            return
        answers: dict[c.Command, tuple[c.Said, ...]] = {c.Yes(): (c.Said(Resuit(card)), said), c.No(): ()}
        for suit in (suit for suit in Suit if Card(card.rank, suit) not in seen):
            answers[c.NameSuit(suit)] = (c.Said(Resuit(card, suit)), said)
        question = Question("Was that earlier one another suit?", answers)
        raise Refusal(f"The {card.words} {self._where(state, card)}.", offer=question)

    def _where(self, state: Cribbage, card: Card) -> str:
        if card == state.starter:
            return "is the starter"
        place = next(place for place, hand in enumerate(state.hands) if card in hand)
        return "is in the crib already" if state.is_crib(place) else f"was {self.seats.whose(place)}, earlier"

    def _correct(self, state: Cribbage, correction: c.Correction, tell: Tell) -> Cribbage:
        match correction:
            case c.SetDealer(seat):
                return self._change_dealer(state, seat, tell)
            case Resuit(card, suit):
                tell(Corrected(correction))
                return _resuited(state, card, Card(card.rank, suit))
            case c.AddPoints(seat, points) if points >= 0 and self._is_asked_of(state, seat):
                state = self.rules.next_hand(super()._correct(state, correction, tell))
                return state if state.over or state.to_show else self.rules.next_round(state, tell)
            case c.Unheard(total=None):
                pass
            case s.PlayOver() if state.phase is not Phase.PLAY:
                raise Echo("Yes, I peg those myself.")
            case s.PlayOver():
                last = [seat for seat in self.seats.left_of(state.last_seat) if state.counts[seat]][-1]
                return self.rules.after_go(replace(state, counts=(0,) * len(self.seats), last_seat=last), last, tell)
            case c.SetTotal() if state.adrift:
                state = self._correct(replace(state, adrift=False), correction, tell)
                return self.rules.after_go(state, self.seats.right_of(state.turn), tell)
            case c.SetTurn() | c.SetTotal() | c.Unheard() | c.SetCardCount() | c.PutOut() | SkipToShow():
                if state.phase is Phase.PLAY:
                    return self._correct_play(
                        replace(state, trusting=True, adrift=state.adrift and not isinstance(correction, c.Unheard)),
                        correction,
                        tell,
                    )
                if state.phase is Phase.STARTER:
                    raise Refusal("The play has not begun. Name the starter first, or say who deals.")
                raise Refusal("The play is over. Say undo to go back to it, or new round.")
        return super()._correct(state, correction, tell)

    def _is_asked_of(self, state: Cribbage, seat: int) -> bool:
        """Points for the side whose hand is being asked about are that hand's count."""
        return self.rules.need(state) is not None and seat in self.seats.side(state.turn)

    def _correct_play(self, state: Cribbage, correction: c.Correction, tell: Tell) -> Cribbage:
        match correction:
            case c.SetTurn(seat):
                gone = tuple(each for each in state.gone if each != seat)
                return replace(self._holding(state, seat, max(state.counts[seat], 1)), turn=seat, gone=gone)
            case c.SetTotal(total):
                if not 0 <= total <= LIMIT:
                    raise Refusal("The count runs from 0 to 31.")
                tell(Corrected(correction))
                if total in (0, LIMIT):
                    return replace(state, total=0, announced=total, pile=(), unbroken=0, gone=())
                unbroken = state.unbroken if total == state.total else 0
                gone = state.gone if total >= state.total else ()
                return replace(state, total=total, announced=total, unbroken=unbroken, gone=gone)
            case c.Unheard(cards, int(total)):
                # No card is worth more than ten, so a long leap took more of them.
                cards = max(cards, -((state.total - total) // 10))
                return self.rules.lay_unheard(self._correct_play(state, c.SetTotal(total), tell), cards, total, tell)
            case c.SetCardCount(seat) | c.PutOut(seat):
                count = correction.count if isinstance(correction, c.SetCardCount) else 0
                if count > self.rules.hand_size:
                    raise Refusal(f"Nobody holds more than {self.rules.hand_size} cards in the play.")
                tell(Corrected(c.SetCardCount(seat, count)))
                return self.rules.after_go(self._holding(state, seat, count), state.turn - 1, tell)
        return self.rules.begin_show(state)

    def _holding(self, state: Cribbage, seat: int, count: int) -> Cribbage:
        hands = changed(state.hands, seat, state.hands[seat][: self.rules.hand_size - count])
        return replace(state, counts=changed(state.counts, seat, count), hands=hands)

    def _change_dealer(self, state: Cribbage, seat: int, tell: Tell) -> Cribbage:
        if state.phase is Phase.SHOW:
            return self.rules.next_round(state, tell, seat)
        tell(Corrected(c.SetDealer(seat)))
        old, state = state.dealer, replace(state, dealer=seat)
        if not any(state.hands):
            state = replace(state, turn=self.rules.next_turn(state, seat) if state.starter else seat)
        if seat != old and self.rules.five_card and state.round == 1:
            state = self._move_bonus(state, seat, old, THREE_FOR_LAST, tell)
        if seat != old and state.starter and state.starter.rank is Rank.JACK:
            state = self._move_bonus(state, old, seat, HEELS, tell)
        return state

    def _move_bonus(self, state: Cribbage, old: int, new: int, points: int, tell: Tell) -> Cribbage:
        """Points that went to the wrong player, because the referee had the wrong dealer."""
        state = self.rules.scored(state, old, max(state.scores[old] - points, 0))
        return self.rules.peg(state, new, points, tell)


def _resuited(state: Cribbage, old: Card, new: Card) -> Cribbage:
    def mended(cards: Cards) -> Cards:
        return tuple(new if card == old else card for card in cards)

    starter = new if state.starter == old else state.starter
    return replace(state, starter=starter, pile=mended(state.pile), hands=tuple(map(mended, state.hands)))
