"""What the games offer away from a table, under names that let a front end know no game."""

from accessible_cards.games.cribbage import counter as hand_counter

__all__ = ["hand_counter"]
