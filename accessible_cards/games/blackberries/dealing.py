"""Dealt Blackberries: the rules say how many cards move, and this moves them."""

from collections.abc import Iterable
from dataclasses import replace

from accessible_cards.cards import Suit, by_suit
from accessible_cards.commands import CannotGo, Lay, Move, NameSuit, Pass, Several
from accessible_cards.games.blackberries import state as s
from accessible_cards.games.blackberries.rules import HAND_SIZE, BlackberriesRules
from accessible_cards.games.blackberries.state import Blackberries, LastCard, PickUp, Play
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Drew, Event, Tell
from accessible_cards.table.kit.zones import Hidden


class BlackberriesDealing(Dealing[Blackberries]):
    rules: BlackberriesRules

    def _cards_to_deal(self, players: int) -> int:
        return HAND_SIZE * players + 1

    def automatic(self, state: Blackberries, hidden: Hidden) -> Move | None:
        return Several(by_suit(hidden.hands[state.turn])) if state.to_tally else None

    def late_calls(self, state: Blackberries, seat: int) -> tuple[Move, ...]:
        return (LastCard(),) if state.must_call != seat and state.must_call in self.seats.people else ()

    def _candidates(self, state: Blackberries, hidden: Hidden, seat: int) -> Iterable[Move]:
        call = [LastCard()] if state.must_call == seat else []
        if hidden.waiting:
            return (*call, Pass())
        if state.naming:
            return (*call, *map(NameSuit, Suit))
        # After a card that gives another turn, the call is still to be made.
        return (*(call if seat == state.turn else ()), *map(Lay, by_suit(hidden.hands[seat])), PickUp())

    def _play(
        self, state: Blackberries, hidden: Hidden, seat: int, move: Move, tell: Tell
    ) -> tuple[Blackberries, Hidden]:
        if state.to_tally and (seat, move) != (state.turn, self.automatic(state, hidden)):
            raise Refusal("The round is over, and I am adding up.", public=True)
        if hidden.waiting:
            if seat != hidden.waiting[0] or not isinstance(move, Pass | LastCard):
                raise Refusal(f"I am waiting for {self.seats.name(hidden.waiting[0])} to call or pass.", public=True)
            hidden = replace(hidden, waiting=())
            if isinstance(move, Pass):
                return state, hidden
        events: list[Event] = []
        after = self.rules.play(state, seat, self._checked(state, hidden, seat, move), events.append)
        for event in events:
            tell(event)
            hidden = self._move_cards(hidden, event, tell)
        computer_next = after.turn not in self.seats.people
        if after.must_call == seat and seat in self.seats.people and computer_next:
            hidden = replace(hidden, waiting=(seat,))
        return after, hidden

    def _checked(self, state: Blackberries, hidden: Hidden, seat: int, move: Move) -> Move:
        if not isinstance(move, Lay | Play | PickUp | CannotGo) or state.naming:
            return move
        self.rules.expect_turn(state, seat)
        hand = hidden.hands[seat]
        if isinstance(move, Lay | Play):
            return replace(move, card=self.held(hand, move.card))
        if state.pile and not state.owed and self.rules.house["free-pick-up"] == "no":
            self.expect_stuck(state, hand, seat)
        return CannotGo()

    def _move_cards(self, hidden: Hidden, event: Event, tell: Tell) -> Hidden:
        match event:
            case s.Laid(seat, card):
                return hidden.laid(seat, (card,))
            case s.Refilled():
                refill = self.shuffled(hidden.put(pack=hidden.pile[:-1]))
                return refill.put(pack=hidden.pack + refill.pack, pile=hidden.pile[-1:])
            case s.PickedUp(seat, taken) if taken:
                tell(Drew(seat, hidden.pack[:taken]))
                return hidden.drawn(seat, taken)
        return hidden
