"""What the opponent in a two-player game is likely to hold, from what players keep and how this one has played.

The opponent may be plain (keeps the best hand, takes points, otherwise lays high) or careful, and each card laid
is evidence of which. The result is a crowd of possible opponents, one to each bit of an integer and as common as
they are likely, so that the search can split the crowd with `&` and weigh a part with `bit_count`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import exp, prod
from typing import NamedTuple

from accessible_cards.games.cribbage.bot.counts import FRESH, Count
from accessible_cards.games.cribbage.bot.tables import RANKS, Ranks, keep_weights, rank_sets

KEPT = 4
_PLAIN_SHARE = 0.5
_CAREFUL_SLACK = 0.8
"""A careful player is about a third as likely to lay a card that is this many points worse."""

Turn = tuple[Count, int | None]
"""What the opponent faced, and the rank that they laid, or None for a go."""


class Crowd(NamedTuple):
    styles: tuple[int, int]
    """The plain opponents and the careful ones."""
    holders: list[list[int]]
    """By rank, those who hold at least one, at least two, and so on."""
    holdings: list[tuple[Ranks, int]]
    """Each holding, and how many have it."""
    cards: int


def opponents_turns(mine: Ranks, theirs: Ranks, dealer: bool) -> Iterator[Turn]:
    """Replays the play so far from each player's cards in the order laid. It ends at this player's turn."""
    waiting = [list(mine), list(theirs)]
    count, player, last, goes = FRESH, int(dealer), 0, 0
    while any(waiting) or player:
        fits = bool(waiting[player]) and waiting[player][0] <= count.highest
        rank = waiting[player].pop(0) if fits else None
        if player:
            yield count, rank
        if rank:
            count, last, goes = count.after(rank), player, 0
        elif (goes := goes + 1) == 2:
            count, player, goes = FRESH, last, 0
        player = 1 - player


def likely_opponents(turns: Sequence[Turn], unseen: Mapping[int, int], dealer: bool, size: int) -> Crowd:
    laid = tuple(sorted(rank for _, rank in turns if rank))
    ways = [max(unseen.get(rank, 0) - copy, 0) / (copy + 1) for rank in range(RANKS.stop) for copy in range(KEPT)]
    lowest = 1 + max((count.highest for count, rank in turns if not rank), default=0)
    possible = [
        (held, place, weight)
        for held, slots, place in _completions(laid)
        if (not held or held[0] >= lowest) and (weight := prod(map(ways.__getitem__, slots)))
    ]
    plain_keeps, careful_keeps = keep_weights(not dealer)
    plain = [_PLAIN_SHARE * weight * plain_keeps[place] for _, place, weight in possible]
    careful = [(1 - _PLAIN_SHARE) * weight * careful_keeps[place] for _, place, weight in possible]
    holdings = [held for held, _, _ in possible]
    later: Ranks = ()
    for count, rank in reversed(turns):
        if rank:
            _weigh_card(count, rank, later, holdings, plain, careful)
            later += (rank,)
    return _gather(holdings, plain, careful, size)


@cache
def _completions(laid: Ranks) -> list[tuple[Ranks, Ranks, int]]:
    places = rank_sets(KEPT)
    return [(held, _slots(held), places[tuple(sorted(laid + held))]) for held in rank_sets(KEPT - len(laid))]


@cache
def _slots(held: Ranks) -> Ranks:
    """A number for each card that tells its rank, and which copy of that rank it is."""
    return tuple(rank * KEPT + place - held.index(rank) for place, rank in enumerate(held))


def _weigh_card(
    count: Count, rank: int, later: Ranks, holdings: list[Ranks], plain: list[float], careful: list[float]
) -> None:
    """Scales each holding by the chance that its holder would have chosen this card."""
    order = count.orders[0]
    preferred = set(order[: order.index(rank)])
    was_plain = preferred.isdisjoint(later)
    appeal = [exp(merit / _CAREFUL_SLACK) * (each <= count.highest) for each, merit in enumerate(count.merits)]
    known = appeal[rank] + sum(appeal[each] for each in later)
    for place, held in enumerate(holdings):
        plain[place] *= was_plain and preferred.isdisjoint(held)
        copies = 1 + later.count(rank) + held.count(rank)
        careful[place] *= copies * appeal[rank] / (known + sum(map(appeal.__getitem__, held)))


def _gather(holdings: list[Ranks], plain: list[float], careful: list[float], size: int) -> Crowd:
    each_worth = (sum(plain) + sum(careful)) / size
    holders = [0] * (RANKS.stop * KEPT)
    styles, present = [], []
    placed, owed = 0, 0.5
    for weights in (plain, careful):
        start = placed
        for held, weight in zip(holdings, weights, strict=True):
            owed += weight / each_worth
            if owed >= 1:
                many = int(owed)
                bits = ((1 << many) - 1) << placed
                for slot in _slots(held):
                    holders[slot] |= bits
                present.append((held, many))
                placed, owed = placed + many, owed - many
        styles.append((1 << placed) - (1 << start))
    by_rank = [[*holders[rank * KEPT : (rank + 1) * KEPT], 0] for rank in range(RANKS.stop)]
    return Crowd((styles[0], styles[1]), by_rank, present, len(holdings[0]))
