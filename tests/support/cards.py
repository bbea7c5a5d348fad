"""Hands written as codes."""

from accessible_cards.cards import Card
from accessible_cards.table.kit.zones import Hidden


def from_codes(codes):
    return tuple(Card.from_code(code) for code in codes.split())


def dealt_as(hands, **zones):
    hidden = Hidden().put(**zones)
    for seat, hand in enumerate(hands):
        hidden = hidden.holding(seat, hand)
    return hidden
