"""How two kinds of opponent would go on from a count, and so what the one in a two-player game is likely to hold.

The opponent may be plain (keeps the best hand, takes points, otherwise lays high) or careful, and each card laid
is evidence of which. The result is a crowd of possible opponents, one to each bit of an integer and as common as
they are likely, so that the search can split the crowd with `&` and weigh a part with `bit_count`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import exp, prod
from typing import NamedTuple

from accessible_cards.games.cribbage.bot.tables import RANKS, Ranks, keep_weights, rank_sets
from accessible_cards.games.cribbage.scoring import LIMIT, pips, score_play, total_of

_WIDEST_GAP = 2
_RUN_RISK = (0.0, 0.9, 0.5)
"""The points given away, on average, by a card this far in rank from the last."""
_TARGET_RISK = 0.5
_TEN_TARGET_RISK = 1.4


class Count:
    """Each list is indexed by rank."""

    def __init__(self, total: int, tail: Ranks) -> None:
        self.total = total
        self.tail = tail
        self.highest = RANKS[-1] if total + 10 <= LIMIT else LIMIT - total
        self.points = [alone + bonus for alone, bonus in zip(_tail_points(tail), _total_points(total), strict=True)]
        self._after: dict[int, Count] = {}

    def after(self, rank: int) -> "Count":
        if not (count := self._after.get(rank)):
            total = self.total + pips(rank)
            count = self._after[rank] = FRESH if total == LIMIT else _count(total, _live_tail((*self.tail, rank)))
        return count

    @cached_property
    def merits(self) -> list[float]:
        """Points now, less what the card is likely to give away."""
        last = self.tail[-1] if self.tail else -len(_RUN_RISK)
        merits = [points - risk for points, risk in zip(self.points, _total_risks(self.total), strict=True)]
        for rank in range(max(last - 2, 1), min(last + 2, self.highest) + 1):
            if self.total + pips(rank) + pips(min(rank, last)) - 1 <= LIMIT:
                merits[rank] -= _RUN_RISK[abs(rank - last)]
        return merits

    @cached_property
    def orders(self) -> tuple[list[int], list[int]]:
        """The ranks that fit, best first: for a plain player, who takes points or lays high, and for a careful one."""
        fitting = range(self.highest, 0, -1)
        return (
            sorted(fitting, key=self.points.__getitem__, reverse=True),
            sorted(fitting, key=self.merits.__getitem__, reverse=True),
        )


def count_of(laid: Ranks) -> Count:
    return _count(sum(map(pips, laid)), _live_tail(laid))


@cache
def _count(total: int, tail: Ranks) -> Count:
    return Count(total, tail)


@cache
def _live_tail(laid: Ranks) -> Ranks:
    """The latest cards, as far back as they could be part of a pair or a run within the next two."""
    for start in range(len(laid)):
        tail = laid[start:]
        different = len(set(tail))
        if different == 1 or (different == len(tail) and max(tail) - min(tail) < different + _WIDEST_GAP):
            return tail
    return ()


@cache
def _tail_points(tail: Ranks) -> list[int]:
    points = [0] * (len(RANKS) + 1)
    for rank in range(max(tail[-1] - len(tail), 1), min(tail[-1] + len(tail), RANKS[-1]) + 1) if tail else ():
        points[rank] = total_of(score_play((*tail, rank), 0))
    return points


@cache
def _total_points(total: int) -> list[int]:
    return [0, *(total_of(score_play((rank,), total + pips(rank))) for rank in RANKS)]


@cache
def _total_risks(total: int) -> list[float]:
    wanted = [(15 if made < 15 else LIMIT) - made for made in (total + pips(rank) for rank in RANKS)]
    return [0.0, *(_TEN_TARGET_RISK if gap == 10 else _TARGET_RISK * (0 < gap < 10) for gap in wanted)]


FRESH = count_of(())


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
