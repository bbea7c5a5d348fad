"""Dealt Gin Rummy."""

from collections.abc import Iterable, Mapping

from accessible_cards.cards import Card, Cards
from accessible_cards.commands import Move
from accessible_cards.games.gin_rummy.rules import MOST_TO_KNOCK, Gin, GoGin, Knock
from accessible_cards.kits.melds.arranging import arrange
from accessible_cards.kits.melds.dealing import MeldDealing
from accessible_cards.kits.melds.state import Discard
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Tell


class GinDealing(MeldDealing[Gin]):
    def _discards(self, left_over: Mapping[Card, int]) -> Iterable[Move]:
        knocks = (Knock(card) for card, points in left_over.items() if points <= MOST_TO_KNOCK)
        return (*knocks, *map(Discard, left_over))

    def _discard(self, state: Gin, seat: int, move: Move, card: Card, kept: Cards, tell: Tell) -> Gin:
        if isinstance(move, GoGin) and (points := arrange(kept).points):
            raise Refusal(f"That leaves {points}, and gin leaves nothing.")
        return super()._discard(state, seat, move, card, kept, tell)
