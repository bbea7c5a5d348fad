"""Card counting that the computer players share."""

from collections.abc import Iterable
from math import comb

from accessible_cards.cards import Card, Rank


def unseen_by_rank(seen: Iterable[Card | None]) -> dict[Rank, int]:
    """How many of each rank one pack still hides. A card given twice counts once."""
    left = dict.fromkeys(Rank, 4)
    for card in set(seen):
        if card:
            left[card.rank] -= 1
    return left


def chance_of_holding(wanted: int, unseen: int, held: int, at_least: int = 1) -> float:
    """That a hand of `held` cards, out of `unseen`, has at least so many of the `wanted` ones."""
    held = min(held, unseen)
    ways = sum(comb(wanted, some) * comb(unseen - wanted, held - some) for some in range(min(at_least, held + 1)))
    return 1 - ways / comb(unseen, held)
