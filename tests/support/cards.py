"""Hands written as codes."""

from accessible_cards.cards import Card


def from_codes(codes):
    return tuple(Card.from_code(code) for code in codes.split())
