"""Dealt Hearts: three cards are passed, and then whoever holds the lowest club leads."""

from collections.abc import Iterable
from dataclasses import replace

from accessible_cards.cards import Cards, Order, without
from accessible_cards.commands import Move
from accessible_cards.games.hearts.rules import PASSED, Gave, Got, Hearts, PassCards, Passed
from accessible_cards.kits.tricks.dealing import TrickDealing
from accessible_cards.table.kit.company import besides
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.zones import Hidden, hand_of


class HeartsDealing(TrickDealing[Hearts]):
    def _deal(self, state: Hearts, hidden: Hidden, tell: Tell) -> tuple[Hearts, Hidden]:
        state, hidden = super()._deal(state, hidden, tell)
        return (state, replace(hidden, waiting=state.players)) if state.way else _ready(state, hidden)

    def _candidates(self, state: Hearts, hidden: Hidden, seat: int) -> Iterable[Move]:
        """There are hundreds of ways to pass, so only neighbours in the hand are offered."""
        if not hidden.waiting:
            return super()._candidates(state, hidden, seat)
        hand = Order.RANK.of(hidden.hands[seat], aces_high=True)[::-1]
        return (PassCards(hand[first : first + PASSED]) for first in range(len(hand) - PASSED + 1))

    def _play(self, state: Hearts, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Hearts, Hidden]:
        if not hidden.waiting:
            if isinstance(move, PassCards):
                raise Refusal("The passing is over." if state.way else "There is no pass in this deal.", public=True)
            return super()._play(state, hidden, seat, move, tell)
        if seat not in hidden.waiting:
            raise Refusal(f"{self.seats.does(seat, 'has')} passed already.", public=True)
        if not isinstance(move, PassCards) or len(move.cards) != PASSED:
            raise Refusal("First everyone passes three cards. Say pass, and name all three.", public=True)
        cards = self._chosen(hidden.hands[seat], move.cards)
        tell(Passed(seat))
        tell(Gave(seat, cards, state.passes_to(seat)))
        state, waiting = replace(state, passed=(*state.passed, seat)), besides(hidden.waiting, seat)
        hidden = replace(hidden.moved(cards, hand_of(seat), "aside").remembering(seat, cards), waiting=waiting)
        return (state, hidden) if waiting else _ready(state, _handed_over(state, hidden, tell))

    def _chosen(self, hand: Cards, named: Cards) -> Cards:
        cards = self.all_held(hand, named)
        for card in named:
            if not card.suit and any(map(card.could_be, without(hand, cards))):
                raise Refusal(f"You hold more than one {card.rank.word}, so give its suit.")
        return cards


def _handed_over(state: Hearts, hidden: Hidden, tell: Tell) -> Hidden:
    """Each seat remembers the three that it gave, and then the three that it got."""
    for giver in state.passed:
        cards, seat = hidden.aside[:PASSED], state.passes_to(giver)
        hidden = hidden.moved(cards, "aside", hand_of(seat)).remembering(seat, cards)
        tell(Got(seat, cards, giver, hidden.hands[seat]))
    return hidden


def _ready(state: Hearts, hidden: Hidden) -> tuple[Hearts, Hidden]:
    leader = next((seat for seat in state.players if state.lowest_club in hidden.hands[seat]), state.turn)
    return replace(state, leader=leader, turn=leader), hidden
