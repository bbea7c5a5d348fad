"""A turn in a game of melds: draw or take, and then discard."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from accessible_cards.cards import Card, Cards, without
from accessible_cards.commands import Move
from accessible_cards.english import counted
from accessible_cards.kits.melds import state as s
from accessible_cards.kits.melds.arranging import Arrangement, after_each_discard, arrange
from accessible_cards.kits.melds.state import Discard, Draw, Holds, Melding, NextDeal, Take
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.rules import Rules, changed

M = TypeVar("M", bound=Melding)


class MeldRules(Rules[M]):
    @abstractmethod
    def after_discard(self, state: M, seat: int, tell: Tell) -> M: ...

    @abstractmethod
    def finish(self, state: M, seat: int, card: Card, kept: Cards, tell: Tell) -> M:
        """Discard, and end the hand by laying down the rest."""

    @abstractmethod
    def count(self, state: M, seat: int, points: int, tell: Tell) -> M:
        """Score what a player has left over. They are no longer among those `to_tally`."""

    def packs(self, state: M) -> int:
        return 1

    def most_left_over(self, state: M) -> int:
        return 10 * state.size

    def fresh_round(self, state: M) -> M:
        nothing = ((),) * len(self.seats)
        counts = self.cards_each(state, state.size) if self.seats.dealt else ()
        state = replace(state, packs=self.packs(state), counts=counts, taken=nothing, shown=nothing, named=(), picks=())
        return replace(state, begun=False, drawn=False, must_keep=None, ended_by=None, to_tally=(), settled=False)

    def play(self, state: M, seat: int, move: Move, tell: Tell) -> M:
        if isinstance(move, NextDeal) and state.settled:
            return self.next_round(state, tell)
        if isinstance(move, Holds) and state.to_tally:
            return self.tally(state, seat, move, tell)
        if state.to_tally or state.settled:
            raise Refusal("This hand is over. Say next.", public=True)
        self.expect_turn(state, seat)
        match move:
            case Draw() | Take() if state.drawn:
                raise Refusal("You have had your card, so discard one.", public=True)
            case Draw():
                return self.draw(state, seat, tell)
            case Take(card):
                return self.take(state, seat, card, tell)
            case Discard(card):
                return self.after_discard(self.discard(state, seat, card, tell), seat, tell)
        raise Refusal(f"That is not a move just now. {self.what_to_do(state)}", public=True)

    def what_to_do(self, state: M) -> str:
        if state.drawn:
            return "Name a card to discard."
        return f"Say take, for the {state.pile[-1].words}, or say draw." if state.pile else "Say draw."

    def draw(self, state: M, seat: int, tell: Tell) -> M:
        if not state.stock:
            tell(s.Refilled())
            state = replace(state, pile=state.pile[-1:])
        tell(s.DrewOne(seat))
        return _with_one_more(state, seat, None)

    def take(self, state: M, seat: int, named: Card | None, tell: Tell) -> M:
        if not state.pile:
            raise Refusal("No card is face up, so draw.", public=True)
        card = state.pile[-1]
        if named and not named.could_be(card):
            raise Refusal(f"The face-up card is the {card.words}.", public=True)
        tell(s.Took(seat, card))
        taken = changed(state.taken, seat, (*state.taken[seat], card))
        return _with_one_more(replace(state, pile=state.pile[:-1], taken=taken), seat, card)

    def expect_drawn(self, state: M, seat: int) -> None:
        self.expect_turn(state, seat)
        if not state.drawn:
            raise Refusal(f"You need a card first. {self.what_to_do(state)}", public=True)

    def discard(self, state: M, seat: int, card: Card, tell: Tell) -> M:
        self.expect_drawn(state, seat)
        if card == state.must_keep:
            raise Refusal(f"You have just taken the {card.words}, so discard another card.", public=True)
        tell(s.Discarded(seat, card))
        taken = changed(state.taken, seat, without(state.taken[seat], {card} & {*state.taken[seat]}))
        counts = changed(state.counts, seat, state.counts[seat] - 1)
        return replace(state, pile=(*state.pile, card), counts=counts, taken=taken, drawn=False, must_keep=None)

    def arranged(self, state: M, seat: int, cards: Cards) -> Arrangement:
        return arrange(cards, state.wild)

    def lay_down(self, state: M, seat: int, hand: Arrangement, tell: Tell) -> M:
        tell(s.LaidDown(seat, hand))
        return replace(state, shown=changed(state.shown, seat, hand.cards))

    def tally(self, state: M, seat: int, holds: Holds, tell: Tell) -> M:
        if (points := holds.points) is None:
            hand = self.arranged(state, seat, holds.cards)
            state, points = self.lay_down(state, seat, hand, tell), hand.points
        if not 0 <= points <= self.most_left_over(state):
            raise Refusal(f"No hand of {counted(state.size, 'card')} has {points} left over.")
        waiting = tuple(each for each in state.to_tally if each != seat)
        if not waiting and state.ended_by is not None:
            state = replace(state, last=s.Ending(state.ended_by, state.shown, state.wild))
        return self.count(replace(state, to_tally=waiting, named=(), turn=(*waiting, seat)[0]), seat, points, tell)

    def end_round(self, state: M, tell: Tell) -> M:
        """With dealt cards, each person has time to hear the scoring before the next hand is read."""
        return replace(state, settled=True) if self.seats.dealt else self.next_round(state, tell)

    def automatic(self, state: M) -> Move | None:
        return NextDeal() if state.settled else None

    def counts_first(self, state: M, seat: int) -> bool:
        return state.ended_by is not None and self.is_playing(state, seat)

    def dealt_in(self, state: M, seat: int) -> M | None:
        return None if state.ended_by is not None else super().dealt_in(state, seat)

    def without(self, state: M, seat: int, tell: Tell) -> M:
        return super().without(replace(state, drawn=False, must_keep=None) if state.turn == seat else state, seat, tell)


def left_by(state: Melding, hand: Cards) -> Mapping[Card, int]:
    """What each card that may be discarded would leave, least first."""
    return after_each_discard(hand, state.wild, state.must_keep)


def _with_one_more(state: M, seat: int, face_up: Card | None) -> M:
    counts, picks = changed(state.counts, seat, state.counts[seat] + 1), dict(state.picks) | {seat: face_up}
    return replace(state, counts=counts, picks=tuple(picks.items()), drawn=True, begun=True)
