"""Who has come and gone since a game was set up. It is part of the state, so it is saved and undone like any move.

A seat keeps its number for the whole game. A newcomer takes the next number, wherever they sit.
"""

from dataclasses import dataclass, replace

from accessible_cards.table.kit.seats import Seats


@dataclass(frozen=True)
class Newcomer:
    name: str
    after: int | None = None


@dataclass(frozen=True, kw_only=True)
class Company:
    joined: tuple[str, ...] = ()
    order: tuple[int, ...] = ()
    away: tuple[int, ...] = ()
    """Sitting out."""
    passed_over: tuple[int, ...] = ()
    """With real cards: those who are away, and those who are back but were not dealt in."""
    left: tuple[int, ...] = ()
    next_round: tuple[Newcomer, ...] = ()
    next_game: tuple[Newcomer, ...] = ()
    last_game: tuple[int, ...] = ()
    """Those who will leave when this game is over."""
    going: tuple[int, ...] = ()
    """Those who will leave as soon as their cards have been counted."""
    left_on: tuple[tuple[int, int], ...] = ()
    """The seat and score of each who has left."""
    held_win: tuple[int, ...] = ()
    """Those who would have won, but that one of them is sitting out."""
    sides: tuple[tuple[int, ...], ...] = ()
    """Those who have said that they are partners."""
    renamed: tuple[tuple[int, str], ...] = ()
    """Seats and their present names. The names that they were first taken under stay as they were."""

    def seated(self, set_up: Seats) -> Seats:
        levels = (*set_up.levels, *(None for _ in self.joined))
        names = tuple(dict(self.renamed).get(seat, name) for seat, name in enumerate((*set_up.names, *self.joined)))
        return replace(set_up, names=names, levels=levels, order=self.order, paired=self.sides)


def besides(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(each for each in seats if each != seat)
