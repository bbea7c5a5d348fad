"""Cribbage from the starter to the end of the play, and putting a deal right."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.games.cribbage import events as e
from accessible_cards.games.cribbage.scoring import LIMIT, Points, pips, score_play, total_of
from accessible_cards.games.cribbage.show import ShowRules
from accessible_cards.games.cribbage.state import Cribbage, Discard, Muggins, Phase, Resuit, SkipToShow, Starter
from accessible_cards.table.dialogue import Echo, Refusal, overruling
from accessible_cards.table.events import Corrected, Miscalled, Tell
from accessible_cards.table.rules import changed

_HEELS = 2
_THREE_FOR_LAST = 3


class CribbageRules(ShowRules):
    state_type = Cribbage

    @property
    def five_card(self) -> bool:
        return self.house["cards"] == "5"

    def start(self, dealer: int, tell: Tell) -> Cribbage:
        state = super().start(dealer, tell)
        if self.five_card:
            tell(e.Bonus(1 - dealer, "Three for last"))
            state = self._peg(state, 1 - dealer, _THREE_FOR_LAST, tell)
        return state

    def _fresh_round(self, state: Cribbage) -> Cribbage:
        seats = len(self.seats)
        return Cribbage(
            scores=state.scores,
            back_pegs=state.back_pegs,
            best=state.best or (0,) * seats,
            missed=state.missed,
            dealer=state.dealer,
            turn=state.dealer,
            round=state.round,
            just_dealt=state.just_dealt,
            counts=(self.hand_size,) * seats,
            hands=((),) * (seats + 1),
        )

    def _play(self, state: Cribbage, seat: int, move: c.Move, tell: Tell) -> Cribbage:
        match move:
            case Muggins():
                if state.missed and self.house["counting"] == "muggins":
                    raise Echo(f"Yes, the {state.missed} missed went to the other side.")
                raise Refusal("There are no missed points to take.", public=True)
            case Starter(card) if state.phase is not Phase.SHOW:
                return self._cut(state, card, tell)
            case Discard():
                raise Refusal("The crib's cards stay secret until the show.", public=True)
        if state.phase is Phase.STARTER:
            raise Refusal("I need the starter first. Name the card that was cut.", public=True)
        if state.phase is Phase.SHOW:
            return self._show(state, seat, move, tell)
        self.expect_turn(state, seat)
        if isinstance(move, c.Lay):
            return self._lay(state, move, tell)
        if isinstance(move, c.CannotGo):
            return self._go(state, tell)
        raise Refusal("That is not a move in the play. Name one card, or say go.", public=True)

    def _cut(self, state: Cribbage, card: Card, tell: Tell) -> Cribbage:
        """A second starter puts the first one right."""
        if card == state.starter:
            raise Echo(f"Yes, the starter is the {card.words}.")
        had_heels = state.starter is not None and state.starter.rank is Rank.JACK
        self._expect_new(replace(state, starter=None), card, c.Said(Starter(card), state.turn))
        tell(e.StarterCut(card))
        if state.phase is Phase.STARTER:
            state = replace(state, phase=Phase.PLAY, turn=self.seats.left_of(state.dealer)[0], missed=0)
        state = replace(state, starter=card)
        if card.rank is Rank.JACK and not had_heels:
            tell(e.Bonus(state.dealer, "Two for his heels"))
            return self._peg(state, state.dealer, _HEELS, tell)
        if had_heels and card.rank is not Rank.JACK:
            return self._set_score(state, state.dealer, max(state.scores[state.dealer] - _HEELS, 0), tell)
        return state

    def points_for(self, state: Cribbage, rank: Rank) -> list[Points]:
        """What the player in turn would peg for a card of this rank."""
        total = state.total + pips(rank)
        in_a_row = state.pile[len(state.pile) - state.unbroken :]
        scored = score_play([*(card.rank for card in in_a_row), rank], total)
        holders = [seat for seat, count in enumerate(state.counts) if count > (seat == state.turn)]
        if total != LIMIT and all(seat in state.gone for seat in holders):
            scored.append(Points("one for the go" if holders else "one for last", 1))
        return scored

    def _lay(self, state: Cribbage, move: c.Lay, tell: Tell) -> Cribbage:
        seat, card = state.turn, move.card
        total = state.total + pips(card.rank)
        if total > LIMIT:
            way_on = "" if self.seats.dealt else f" Still {state.total}. Lay another, or say go."
            raise Refusal(f"That would make {total}.{way_on}")
        self._expect_new(state, card, c.Said(move, seat))
        scored = self.points_for(state, card.rank)
        points = total_of(scored)
        tell(e.Laid(seat, card, total, tuple(scored)))
        # In "six for two" the number is the points, since no six makes two.
        if move.total is not None and move.total not in (total, points or total):
            tell(Miscalled(move.total, total))
        elif move.points is not None and move.points != points:
            tell(e.PointsMiscalled(move.points, points))
        state = replace(
            state,
            total=total,
            announced=total,
            pile=(*state.pile, card),
            unbroken=state.unbroken + 1,
            hands=changed(state.hands, seat, (*state.hands[seat], card)),
            counts=changed(state.counts, seat, state.counts[seat] - 1),
            last_seat=seat,
        )
        return self._go_on(self._peg(state, seat, points, tell), seat, tell)

    def _go(self, state: Cribbage, tell: Tell) -> Cribbage:
        seat = state.turn
        if state.total + 10 <= LIMIT and not state.trusting:
            raise Refusal(f"Every card goes on {state.total}.", offer=overruling(c.Said(c.CannotGo(), seat)))
        tell(e.SaidGo(seat))
        if not state.total:
            return self._go_on(replace(state, counts=changed(state.counts, seat, 0)), seat, tell)
        return self._go_on_after_go(replace(state, gone=(*state.gone, seat)), seat, tell)

    def _go_on_after_go(self, state: Cribbage, seat: int, tell: Tell) -> Cribbage:
        if state.total and not self._able(state, seat):
            tell(e.Bonus(state.last_seat, "One for the go"))
            state = self._peg(state, state.last_seat, 1, tell)
        return self._go_on(state, seat, tell)

    def next_turn(self, state: Cribbage, seat: int) -> int:
        return (self._able(state, seat) or [seat])[0]

    def _able(self, state: Cribbage, after: int) -> list[int]:
        return [seat for seat in self.seats.left_of(after) if state.counts[seat] and seat not in state.gone]

    def _go_on(self, state: Cribbage, after: int, tell: Tell) -> Cribbage:
        if state.winners:
            return state
        if state.total < LIMIT and (able := self._able(state, after)):
            return replace(state, turn=able[0])
        state = replace(state, total=0, pile=(), unbroken=0, gone=())
        if self.five_card or not (able := self._able(state, state.last_seat)):
            return self._begin_show(state)
        tell(e.NewCount())
        return replace(state, turn=able[0])

    def _correct(self, state: Cribbage, correction: c.Correction, tell: Tell) -> Cribbage:
        match correction:
            case c.SetDealer(seat):
                return self._change_dealer(state, seat, tell)
            case Resuit(card, suit):
                tell(Corrected(correction))
                return _resuited(state, card, Card(card.rank, suit))
            case c.AddPoints(seat, points) if points >= 0 and self._is_asked_of(state, seat):
                state = self._next_hand(super()._correct(state, correction, tell))
                return state if state.winners or state.to_show else self.next_round(state, tell)
            case c.SetTurn() | c.SetTotal() | c.SetCardCount() | c.PutOut() | SkipToShow():
                if state.phase is Phase.PLAY:
                    return self._correct_play(replace(state, trusting=True), correction, tell)
                if state.phase is Phase.STARTER:
                    raise Refusal("The play has not begun. Name the starter first, or say who deals.")
                raise Refusal("The play is over. Say undo to go back to it, or new round.")
        return super()._correct(state, correction, tell)

    def _is_asked_of(self, state: Cribbage, seat: int) -> bool:
        """Points for the side whose hand is being asked about are that hand's count."""
        return self.need(state) is not None and seat in self.side(state.turn)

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
            case c.SetCardCount(seat) | c.PutOut(seat):
                count = correction.count if isinstance(correction, c.SetCardCount) else 0
                if count > self.hand_size:
                    raise Refusal(f"Nobody holds more than {self.hand_size} cards in the play.")
                tell(Corrected(c.SetCardCount(seat, count)))
                return self._go_on_after_go(self._holding(state, seat, count), state.turn - 1, tell)
        return self._begin_show(state)

    def _holding(self, state: Cribbage, seat: int, count: int) -> Cribbage:
        hands = changed(state.hands, seat, state.hands[seat][: self.hand_size - count])
        return replace(state, counts=changed(state.counts, seat, count), hands=hands)

    def _change_dealer(self, state: Cribbage, seat: int, tell: Tell) -> Cribbage:
        if state.phase is Phase.SHOW:
            return self.next_round(state, tell, seat)
        tell(Corrected(c.SetDealer(seat)))
        old, state = state.dealer, replace(state, dealer=seat)
        if not any(state.hands):
            state = replace(state, turn=self.next_turn(state, seat) if state.starter else seat)
        if seat != old and self.five_card and state.round == 1:
            state = self._move_bonus(state, seat, old, _THREE_FOR_LAST, tell)
        if seat != old and state.starter and state.starter.rank is Rank.JACK:
            state = self._move_bonus(state, old, seat, _HEELS, tell)
        return state


def _resuited(state: Cribbage, old: Card, new: Card) -> Cribbage:
    def mended(cards: Cards) -> Cards:
        return tuple(new if card == old else card for card in cards)

    starter = new if state.starter == old else state.starter
    return replace(state, starter=starter, pile=mended(state.pile), hands=tuple(map(mended, state.hands)))
