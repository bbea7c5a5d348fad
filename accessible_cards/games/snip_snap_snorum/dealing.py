"""Five cards each, from a pack that is shuffled only after a Snorum."""

from collections.abc import Iterable

from accessible_cards.commands import Lay, Move
from accessible_cards.games.snip_snap_snorum.rules import HAND_SIZE, Snorum
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.events import Shuffled, Tell
from accessible_cards.table.kit.zones import Hidden, hand_of


class SnorumDealing(Dealing[Snorum]):
    HAND_SIZE = HAND_SIZE

    def _play(self, state: Snorum, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Snorum, Hidden]:
        self.rules.expect_turn(state, seat)
        if isinstance(move, Lay):
            move = Lay(self.held(hidden.hands[seat], move.card))
            hidden = hidden.laid(seat, (move.card,))
        after = self.rules.play(state, seat, move, tell)
        if not self.rules.is_in(after, state.last_seat):
            hidden = hidden.moved(hidden.hands[state.last_seat], hand_of(state.last_seat), "aside")
        return after, hidden

    def _candidates(self, state: Snorum, hidden: Hidden, seat: int) -> Iterable[Move]:
        return (Lay(card) for card in sorted(hidden.hands[seat]))

    def _gather(self, ended: Snorum, hidden: Hidden, tell: Tell) -> Hidden:
        ended_on_snorum = len(hidden.pile) >= 4 and len({card.rank for card in hidden.pile[-4:]}) == 1
        hidden = self.under_the_pack(ended, hidden)
        if not (ended.had_snorum or ended_on_snorum):
            return hidden
        tell(Shuffled())
        return self.shuffled(hidden)
