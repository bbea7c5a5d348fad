"""The least that a hand can have left over, found exactly.

Natural cards are bits of a mask, and wild cards only a number. A meld takes just the wild cards that it needs, since
any that are spare can join it afterwards.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from accessible_cards.cards import Card, Cards, Rank, by_rank, without

SMALLEST_MELD = 3
Part = tuple[int, int]
"""A mask of natural cards, and the number of wild cards that make them a meld."""


def pips(card: Card) -> int:
    return min(int(card.rank), 10)


class Meld(NamedTuple):
    naturals: Cards
    wilds: Cards = ()

    @property
    def cards(self) -> Cards:
        return self.naturals + self.wilds

    @property
    def is_run(self) -> bool:
        return len({card.rank for card in self.naturals}) > 1


class Arrangement(NamedTuple):
    melds: tuple[Meld, ...]
    left: Cards
    laid_off: Cards = ()

    @property
    def points(self) -> int:
        return sum(map(pips, self.left))

    @property
    def cards(self) -> Cards:
        return (*(card for meld in self.melds for card in meld.cards), *self.laid_off, *self.left)


class Search:
    """Over one hand and every part of it. Each answer is kept, so the parts share their work."""

    def __init__(
        self,
        cards: Iterable[Card],
        wild: Rank | None = None,
        *,
        lay_offs: Sequence[Cards] = (),
        per_card: float = 0,
        any_suit: bool = False,
        wilds_to_come: int = 0,
    ) -> None:
        """Each of `lay_offs` can go on another's meld. With `any_suit`, a card with no suit fits every run."""
        hand = by_rank(cards)
        self.naturals = tuple(card for card in hand if card.rank is not wild)
        self.wilds = tuple(card for card in hand if card.rank is wild)
        self.whole = (1 << len(self.naturals)) - 1
        self.costs = [pips(card) + per_card for card in self.naturals]
        self._any_suit, self._most_wilds = any_suit, len(self.wilds) + wilds_to_come
        self._known: dict[tuple[int, int, bool], float] = {}
        self._starting = [
            sorted(((mask | 1 << at, need) for mask, need in self.melds_with(card, at + 1)), key=_plainest)
            for at, card in enumerate(self.naturals)
        ]
        self._lay_offs = [
            sum(1 << self.naturals.index(card) for card in group) for group in lay_offs if {*group} <= {*hand}
        ]
        for mask in self._lay_offs:
            self._starting[(mask & -mask).bit_length() - 1].append((mask, 0))

    def melds_with(self, card: Card, start: int = 0) -> list[Part]:
        """Each way for the naturals from `start` on to meld with another card."""
        spare, (rank, suit) = self._most_wilds, card
        alike: list[int] = []
        above: list[tuple[int, int]] = []
        below: list[tuple[int, int]] = []
        for at, (other_rank, other_suit) in enumerate(self.naturals[start:], start):
            if not (step := other_rank - rank):
                alike.append(1 << at)
            elif suit is other_suit if suit and other_suit else self._any_suit:
                (above if step > 0 else below).append((abs(step), 1 << at))
        found = [
            (sum(some), max(SMALLEST_MELD - 1 - size, 0))
            for size in range(max(SMALLEST_MELD - 1 - spare, 0), len(alike) + 1)
            for some in combinations(alike, size)
        ]
        if spare + len(above) + len(below) < SMALLEST_MELD - 1:
            return found
        for (low, low_gaps, _), (high, high_gaps, _) in product(_chains(below[::-1], spare), _chains(above, spare)):
            need = max(low_gaps + high_gaps, SMALLEST_MELD - 1 - (low | high).bit_count())
            if low | high and need <= spare:
                found.append((low | high, need))
        return found

    def least(self, mask: int, wilds: int, discarding: bool = False) -> float:
        """Of these naturals. If `discarding`, one that is left over costs nothing."""
        if not mask:
            return 0
        if (best := self._known.get((mask, wilds, discarding))) is None:
            at, rest = (mask & -mask).bit_length() - 1, mask & mask - 1
            best = self.costs[at] + self.least(rest, wilds, discarding)
            if discarding:
                best = min(best, self.least(rest, wilds))
            for meld, need in self._starting[at]:
                if best and need <= wilds and meld & mask == meld:
                    best = min(best, self.least(mask ^ meld, wilds - need, discarding))
            self._known[mask, wilds, discarding] = best
        return best

    def without(self, card: Card) -> Part:
        if card in self.wilds:
            return self.whole, len(self.wilds) - 1
        return self.whole ^ 1 << self.naturals.index(card), len(self.wilds)

    def points(self, mask: int, wilds: int) -> int:
        """Wild cards count only where there is no meld for them to join."""
        least = self.least(mask, wilds)
        melds = not wilds or wilds >= SMALLEST_MELD or least < sum(self.costs[at] for at in _places(mask))
        return int(least) + (0 if melds else wilds * pips(self.wilds[0]))

    def best_ways(self) -> Iterator[Arrangement]:
        return map(self._arranged, self._best_parts(self.whole, len(self.wilds)))

    def _best_parts(self, mask: int, wilds: int) -> Iterator[tuple[Part, ...]]:
        if not mask:
            yield ()
            return
        at, rest, best = (mask & -mask).bit_length() - 1, mask & mask - 1, self.least(mask, wilds)
        for meld, need in self._starting[at]:
            if need <= wilds and meld & mask == meld and self.least(mask ^ meld, wilds - need) == best:
                yield from (((meld, need), *others) for others in self._best_parts(mask ^ meld, wilds - need))
        if self.costs[at] + self.least(rest, wilds) == best:
            yield from self._best_parts(rest, wilds)

    def _arranged(self, parts: tuple[Part, ...]) -> Arrangement:
        melds: list[Meld] = []
        laid_off: Cards = ()
        spare = self.wilds
        for mask, need in parts:
            naturals = tuple(self.naturals[at] for at in _places(mask))
            if mask in self._lay_offs and len(naturals) < SMALLEST_MELD:
                laid_off += naturals
            else:
                melds.append(Meld(naturals, spare[:need]))
                spare = spare[need:]
        if melds and spare:
            melds[-1] = Meld(melds[-1].naturals, melds[-1].wilds + spare)
        elif len(spare) >= SMALLEST_MELD:
            melds.append(Meld((), spare))
        left = without(self.naturals + self.wilds, Arrangement(tuple(melds), (), laid_off).cards)
        return Arrangement(tuple(melds), left, laid_off)


def _chains(steps: Sequence[tuple[int, int]], wilds: int) -> list[tuple[int, int, int]]:
    """Each way to go on in one direction from a card, as its mask, its gaps and how far it reaches."""
    chains = [(0, 0, 0)]
    for step, bit in steps:
        chains += [
            (mask | bit, gaps + step - reach - 1, step)
            for mask, gaps, reach in chains
            if reach < step <= reach + 1 + wilds - gaps
        ]
    return chains


def _plainest(part: Part) -> tuple[int, int]:
    return -part[0].bit_count(), part[1]


def _places(mask: int) -> Iterator[int]:
    return (at for at in range(mask.bit_length()) if mask >> at & 1)


@lru_cache(maxsize=64)
def arrange(cards: Cards, wild: Rank | None = None, lay_offs: tuple[Cards, ...] = ()) -> Arrangement:
    """A card with no suit is in no run."""
    return next(Search(cards, wild, lay_offs=lay_offs).best_ways())


def needs_suits(cards: Cards, wild: Rank | None = None) -> bool:
    """Whether suits that were not given could lower the count."""
    hopeful = next(Search(cards, wild, any_suit=True).best_ways())
    return hopeful.points < arrange(cards, wild).points


@lru_cache(maxsize=64)
def after_each_discard(hand: Cards, wild: Rank | None = None, kept: Card | None = None) -> Mapping[Card, int]:
    """What would be left over, least first. Of equals, a wild card is the last to go and a high one the first."""
    search = Search(hand, wild)
    points = {card: search.points(*search.without(card)) for card in reversed(by_rank(hand)) if card != kept}
    return dict(sorted(points.items(), key=lambda each: (each[1], each[0].rank is wild)))
