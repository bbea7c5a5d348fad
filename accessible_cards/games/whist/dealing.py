"""Dealt Whist: the dealer's last card is shown, and makes trumps."""

from dataclasses import replace

from accessible_cards.games.whist.rules import TurnedUp, Whist
from accessible_cards.kits.tricks.dealing import TrickDealing
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.zones import Hidden


class WhistDealing(TrickDealing[Whist]):
    def _deal(self, state: Whist, hidden: Hidden, tell: Tell) -> tuple[Whist, Hidden]:
        if not state.trumps_known:
            tell(TurnedUp(state.dealer, card := hidden.pack[-1]))
            state = replace(state, trumps=card.suit, trumps_known=True, turned=card)
        return super()._deal(state, hidden, tell)
