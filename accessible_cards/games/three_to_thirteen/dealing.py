"""Dealt 3 to 13. A discard that leaves nothing over goes out, whether or not its player says so."""

from collections.abc import Iterable, Mapping

from accessible_cards.cards import PACK, Card, Cards
from accessible_cards.commands import Move
from accessible_cards.games.three_to_thirteen.rules import GoOut, Thirteen, packs_for
from accessible_cards.kits.melds.arranging import arrange
from accessible_cards.kits.melds.dealing import MeldDealing
from accessible_cards.kits.melds.state import Discard
from accessible_cards.table.kit.events import Tell


class ThirteenDealing(MeldDealing[Thirteen]):
    def full_pack(self) -> Cards:
        return PACK * packs_for(len(self.seats))

    def _discards(self, left_over: Mapping[Card, int]) -> Iterable[Move]:
        return (Discard(card) if points else GoOut(card) for card, points in left_over.items())

    def _discard(self, state: Thirteen, seat: int, move: Move, card: Card, kept: Cards, tell: Tell) -> Thirteen:
        return super()._discard(state, seat, move if arrange(kept, state.wild).left else GoOut(card), card, kept, tell)
