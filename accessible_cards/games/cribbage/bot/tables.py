"""The learned tables, unpacked when first used. Wherever there is one for each role, the non-dealer's is first."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, zip_longest

from accessible_cards.games.cribbage.bot import learned

Ranks = tuple[int, ...]
"""In ascending order, unless they are cards laid."""
Spread = Sequence[float]
"""The chance of each number of points, from none upwards."""

RANKS = range(1, 14)
SCALE = 10_000


def mean_of(spread: Spread) -> float:
    return sum(points * chance for points, chance in enumerate(spread))


@cache
def rank_sets(size: int) -> dict[Ranks, int]:
    """Every choice of so many ranks, with its place in the tables."""
    return {ranks: place for place, ranks in enumerate(combinations_with_replacement(RANKS, size))}


@cache
def _rows(table: str) -> list[list[float]]:
    return [[int(number) / SCALE for number in row.split()] for row in table.split(";")]


def crib_means(thrown: Ranks, ours: bool) -> Sequence[float]:
    """What a crib with these two ranks averages, for each rank of starter, leaving out suits."""
    return _rows(learned.CRIB_MEANS)[ours * len(rank_sets(2)) + rank_sets(2)[thrown]]


def crib_spread(mean: float) -> Spread:
    return _with_mean(_shapes(learned.CRIB_SHAPES), mean)


def hand_spread(dealer: bool) -> Spread:
    return _shapes(learned.HAND_SHAPES)[dealer][1]


def keep_weights(dealer: bool) -> tuple[Sequence[float], Sequence[float]]:
    """How readily a plain player, and a careful one, keeps each four ranks when dealt them."""
    rows = _rows(learned.KEEPS)
    return rows[0], rows[1 + dealer]


def pegging_means(kept: Ranks, dealer: bool) -> tuple[float, float]:
    """What these four ranks peg, and what they let the opponent peg."""
    rows, place = _rows(learned.PEGGING), rank_sets(4)[kept]
    return rows[2 * dealer][place], rows[2 * dealer + 1][place]


def best_lead(kept: Ranks) -> int:
    return round(_rows(learned.LEADS)[0][rank_sets(4)[kept]] * SCALE)


def pegging_spread(mean: float, dealer: bool) -> Spread:
    return _with_mean(_shapes(learned.DEALER_PEGGING_SHAPES if dealer else learned.PONE_PEGGING_SHAPES), mean)


def dealers_chances() -> Sequence[Sequence[float]]:
    """The dealer's chance of the game before a deal, by the points that they need and the other needs, from 1."""
    return _rows(learned.BOARD)


@cache
def _shapes(table: str) -> list[tuple[float, Spread]]:
    spreads = [[chance / sum(row) for chance in row] for row in _rows(table)]
    return [(mean_of(spread), spread) for spread in spreads]


def _with_mean(shapes: list[tuple[float, Spread]], mean: float) -> Spread:
    """A blend of the two typical spreads whose means lie either side of this one."""
    above = next((place for place in range(1, len(shapes)) if shapes[place][0] >= mean), len(shapes) - 1)
    (low, lower), (high, higher) = shapes[above - 1 : above + 1]
    share = min(max((mean - low) / (high - low), 0), 1)
    return [one + share * (other - one) for one, other in zip_longest(lower, higher, fillvalue=0.0)]
