"""Three cards each, from a pack that is shuffled once and then only goes round."""

from collections.abc import Iterable
from dataclasses import replace

from accessible_cards.commands import CannotGo, Lay, Move
from accessible_cards.games.ninety_nine.rules import HAND_SIZE, NinetyNine, NinetyNineRules
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.events import Drew, Tell
from accessible_cards.table.kit.zones import Hidden


class NinetyNineDealing(Dealing[NinetyNine]):
    HAND_SIZE = HAND_SIZE
    SHUFFLES_EACH_ROUND = False
    rules: NinetyNineRules

    def _candidates(self, state: NinetyNine, hidden: Hidden, seat: int) -> Iterable[Move]:
        return (*(way for card in sorted(hidden.hands[seat]) for way in self.rules.ways_to_lay(card)), CannotGo())

    def _play(self, state: NinetyNine, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[NinetyNine, Hidden]:
        self.rules.expect_turn(state, seat)
        if isinstance(move, CannotGo):
            self.expect_stuck(state, hidden.hands[seat], seat)
        if not isinstance(move, Lay):
            return self.rules.play(state, seat, move, tell), hidden
        card = self.held(hidden.hands[seat], move.card)
        state = self.rules.play(state, seat, replace(move, card=card), tell)
        hidden = hidden.laid(seat, (card,))
        if not hidden.pack:
            followed = tuple(dict.fromkeys(hidden.followed + hidden.pile))
            hidden = replace(hidden.put(pack=hidden.pile, pile=()), followed=followed)
        tell(Drew(seat, hidden.pack[:1]))
        return state, hidden.drawn(seat, 1)
