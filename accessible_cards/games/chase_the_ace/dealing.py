"""One card each. A swap waits only while its target could turn up a king, and the table cannot tell that it does."""

from collections.abc import Iterable
from dataclasses import replace

from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Lay, Move
from accessible_cards.games.chase_the_ace.rules import Chase, ChaseRules, CutAgain, King, Stick, Swap
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Event, Private, Public, RoundBegun, Tell
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.zones import Hidden


class Received(Private):
    card: Card


class KingFromPack(Public): ...


class ChaseDealing(Dealing[Chase]):
    HAND_SIZE = 1
    SHUFFLES_EACH_ROUND = False
    rules: ChaseRules

    def automatic(self, state: Chase, hidden: Hidden) -> Move | None:
        if state.showing:
            return Lay(hidden.hands[state.turn][0])
        return King() if hidden.waiting and self.rules.classic else None

    def without(self, state: Chase, hidden: Hidden, seat: int, tell: Tell) -> Position[Chase]:
        return super().without(state, replace(hidden, waiting=()) if seat == state.asked_by else hidden, seat, tell)

    def gives_away(self, before: Hidden, after: Hidden, seat: int) -> bool:
        return bool(after.waiting) or super().gives_away(before, after, seat)

    def _candidates(self, state: Chase, hidden: Hidden, seat: int) -> Iterable[Move]:
        if not hidden.waiting:
            return (Stick(), Swap(), King())
        # A person who says stick here means to keep the king, which blocks the swap.
        return (King(), Swap(), Stick()) if seat in self.seats.people else (King(), Swap())

    def _play(self, state: Chase, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Chase, Hidden]:
        if state.showing:
            if (seat, move) != (state.turn, self.automatic(state, hidden)):
                raise Refusal("The cards are being shown.", public=True)
            return self._show(state, seat, move, tell), hidden.laid(seat, hidden.hands[seat])
        if hidden.waiting and seat == state.turn and state.asked_by is not None:
            hidden = replace(hidden, waiting=())
            if isinstance(move, Swap):
                return state, self._exchange(hidden, state.asked_by, seat, tell)
            move = King() if isinstance(move, Stick) else move
        elif isinstance(move, King):
            self._expect_dealt_king(state, hidden, seat)
        after = self.rules.play(state, seat, move, tell)
        if not isinstance(move, Swap):
            return after, hidden
        if seat == state.dealer:
            return after, self._from_pack(hidden, seat, tell)
        other = after.turn
        if hidden.hands[other][0].rank is Rank.KING and (self.rules.classic or other != state.dealer):
            return after, replace(hidden, waiting=(other,))
        return after, self._exchange(hidden, seat, other, tell)

    def _expect_dealt_king(self, state: Chase, hidden: Hidden, seat: int) -> None:
        """Every refusal that comes after the look at the hand is private, or it would give the king away."""
        order = self.rules.still_in(state, state.dealer)
        if seat not in state.kings and seat not in order[order.index(state.turn) :]:
            self.rules.expect_turn(state, seat)
        self.held(hidden.hands[seat], Card(Rank.KING))
        if self.rules.classic:
            raise Refusal("A king is shown only when someone asks to swap with it.")
        if seat == state.turn and state.asked_by is not None:
            raise Refusal("Only a king that you were dealt can be turned up.")

    def _show(self, state: Chase, seat: int, move: Move, tell: Tell) -> Chase:
        """Where each round starts with a cut, the rules' choice of dealer gives way to it."""
        events: list[Event] = []
        after = self.rules.play(state, seat, move, events.append)
        cutting = CutAgain() in events
        for event in events:
            if not (cutting and isinstance(event, CutAgain | RoundBegun)):
                tell(event)
        if not cutting:
            return after
        dealer = self.cut(self.rules.still_in(after, state.dealer), after.round, tell)
        return self.rules.next_round(replace(after, round=state.round), tell, dealer)

    def _exchange(self, hidden: Hidden, seat: int, other: int, tell: Tell) -> Hidden:
        given, taken = hidden.hands[seat], hidden.hands[other]
        tell(Received(seat, taken[0]))
        tell(Received(other, given[0]))
        hidden = hidden.holding(seat, taken).holding(other, given)
        # Nobody else sees which way the cards went, but a followed card is known by where it started.
        return hidden.remembering(seat, given).remembering(other, taken)

    def _from_pack(self, hidden: Hidden, seat: int, tell: Tell) -> Hidden:
        drawn, held = hidden.pack[:1], hidden.hands[seat]
        hidden = hidden.put(pack=hidden.pack[1:])
        if drawn[0].rank is Rank.KING and self.rules.classic:
            tell(KingFromPack())
            return hidden.put(aside=drawn)
        tell(Received(seat, drawn[0]))
        return hidden.holding(seat, drawn).put(aside=held)
