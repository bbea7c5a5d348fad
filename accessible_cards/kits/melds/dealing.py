"""A dealt game of melds: the rules say which cards move, and this moves them and shows the hands at the end."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace

from accessible_cards.cards import PACK, Card, Cards, without
from accessible_cards.commands import Move, Pass
from accessible_cards.kits.melds import state as s
from accessible_cards.kits.melds.rules import M, MeldRules, left_by
from accessible_cards.kits.melds.state import Discard, Draw, Finish, Holds, Take
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Event, HandDealt, Tell, TurnedUp
from accessible_cards.table.kit.rules import changed
from accessible_cards.table.kit.zones import Hidden


class MeldDealing(Dealing[M]):
    rules: MeldRules[M]

    @abstractmethod
    def _discards(self, left_over: Mapping[Card, int]) -> Iterable[Move]:
        """Given what each card would leave."""

    def under_the_pack(self, ended: M, hidden: Hidden) -> Hidden:
        """People come and go, and the number of packs with them."""
        return super().under_the_pack(ended, hidden).put(pack=PACK * self.rules.packs(ended))

    def _deal(self, state: M, hidden: Hidden, tell: Tell) -> tuple[M, Hidden]:
        for seat in self.rules.still_in(state, state.dealer):
            hidden = hidden.drawn(seat, state.size)
            tell(HandDealt(seat, hidden.hands[seat]))
        tell(TurnedUp(hidden.pack[0]))
        return replace(state, pile=hidden.pack[:1]), hidden.moved(hidden.pack[:1], "pack", "pile")

    def automatic(self, state: M, hidden: Hidden) -> Move | None:
        return Holds(cards=hidden.hands[state.turn]) if state.to_tally else super().automatic(state, hidden)

    def moves(self, state: M, hidden: Hidden, seat: int) -> tuple[Move, ...]:
        """Trying each discard would arrange the hand again for every card."""
        if state.drawn and seat == state.turn and not state.stopped:
            return tuple(self._discards(left_by(state, hidden.hands[seat])))
        return super().moves(state, hidden, seat)

    def _candidates(self, state: M, hidden: Hidden, seat: int) -> Iterable[Move]:
        return (Draw(), Pass(), Take())

    def _play(self, state: M, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[M, Hidden]:
        events: list[Event] = []
        hand = hidden.hands[seat]
        if isinstance(move, Discard | Finish) and not (state.to_tally or state.settled):
            if isinstance(move, Finish) and seat == state.turn and state.begun and not state.drawn:
                raise Refusal(
                    f"Say {move.WORDS} as you discard. If you meant your last discard, say undo.", public=True
                )
            self.rules.expect_drawn(state, seat)
            card = self.held(hand, move.card) if move.card else next(iter(left_by(state, hand)))
            after = self._discard(state, seat, replace(move, card=card), card, without(hand, (card,)), events.append)
        else:
            after = self.rules.play(state, seat, move, events.append)
        for event in events:
            tell(event)
            hidden = self._move_cards(state, hidden, event, tell)
        return after, hidden

    def _discard(self, state: M, seat: int, move: Move, card: Card, kept: Cards, tell: Tell) -> M:
        if isinstance(move, Finish):
            return self.rules.finish(state, seat, card, kept, tell)
        return self.rules.play(state, seat, move, tell)

    def _move_cards(self, state: M, hidden: Hidden, event: Event, tell: Tell) -> Hidden:
        match event:
            case s.Refilled():
                return self.shuffled(hidden.put(pack=hidden.pile[:-1], pile=hidden.pile[-1:]))
            case s.DrewOne(seat):
                tell(s.Gained(seat, hidden.pack[0], hidden.hands[seat], state.wild, face_up=False))
                return _noting(hidden, seat, hidden.pack[0]).drawn(seat, 1)
            case s.Took(seat, card):
                tell(s.Gained(seat, card, hidden.hands[seat], state.wild, face_up=True))
                return _noting(hidden, seat, card).put(pile=hidden.pile[:-1]).holding(seat, (*hidden.hands[seat], card))
            case s.Discarded(seat, card):
                return hidden.laid(seat, (card,))
        return hidden


def _noting(hidden: Hidden, seat: int, card: Card) -> Hidden:
    """Only the latest card is remembered."""
    return replace(hidden, memory=changed(hidden.memory or ((),) * len(hidden.hands), seat, (card,)))
