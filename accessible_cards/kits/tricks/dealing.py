"""Dealt tricks: the whole pack goes out, and each card is checked against the hand that it comes from."""

from collections.abc import Iterable

from accessible_cards.cards import without
from accessible_cards.commands import CannotGo, Lay, Move, Pass
from accessible_cards.kits.tricks.rules import T, TrickRules
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import HandDealt, Tell
from accessible_cards.table.kit.zones import Hidden


class TrickDealing(Dealing[T]):
    rules: TrickRules[T]

    def _deal(self, state: T, hidden: Hidden, tell: Tell) -> tuple[T, Hidden]:
        in_use = set(self.rules.pack(len(state.players)))
        cards = tuple(card for card in hidden.pack if card in in_use)
        for place, seat in enumerate(state.players):
            hidden = hidden.holding(seat, cards[place :: len(state.players)])
            tell(HandDealt(seat, hidden.hands[seat]))
        return state, hidden.put(pack=without(hidden.pack, cards))

    def _candidates(self, state: T, hidden: Hidden, seat: int) -> Iterable[Move]:
        hand = hidden.hands[seat] if seat == state.turn else ()
        return map(Lay, sorted(hand, key=lambda card: (card.suit or "", card.rank.ace_high)))

    def _play(self, state: T, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[T, Hidden]:
        self.rules.expect_turn(state, seat)
        if isinstance(move, CannotGo | Pass):
            raise Refusal("Everyone lays a card to every trick.")
        if isinstance(move, Lay):
            move = Lay(self.held(hidden.hands[seat], move.card))
            if reason := self.rules.why_not(state, hidden.hands[seat], move.card):
                raise Refusal(reason)
            hidden = hidden.laid(seat, (move.card,))
        return self.rules.play(state, seat, move, tell), hidden
