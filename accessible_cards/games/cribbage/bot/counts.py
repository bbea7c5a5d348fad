"""A count in the play, boiled down to what can still score, and how two kinds of opponent would go on from it."""

from functools import cache, cached_property

from accessible_cards.games.cribbage.bot.tables import RANKS, Ranks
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
