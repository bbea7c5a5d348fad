"""The cards as small numbers, so that thousands of moves can be tried in a moment.

A card is four times its rank plus its suit, and red suits are odd. A card that has not been seen is 0.
"""

from collections.abc import Iterable
from typing import NamedTuple

from accessible_cards.cards import Card, Rank, Suit

SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
COLUMNS = range(7)
TALON, HOME = 7, 8
UNSEEN = b"\0"
_KING = 4 * Rank.KING
_TWIN = 2
"""The bit that tells apart two cards of one rank and colour."""


def numbered(cards: Iterable[Card]) -> bytes:
    return bytes(4 * card.rank + SUITS.index(card.suit) for card in cards)


def card_of(number: int) -> Card:
    return Card(Rank(number >> 2), SUITS[number & 3])


def _kind(card: int) -> int:
    return card & ~_TWIN


def kinds_on(card: int) -> tuple[int, int]:
    """The two cards that could go on it in a column."""
    return (card - 4) ^ 1, (card - 4) ^ 3


def _wanted_on(column: bytes) -> tuple[int, ...]:
    return (_kind(column[-1] - 4) ^ 1,) if column else (_KING, _KING + 1)


class Shift(NamedTuple):
    card: int
    source: int
    target: int


def one_place_each(shifts: Iterable[Shift]) -> list[Shift]:
    """Of two places in the columns either will do, since the card can always cross to the other."""
    kept: dict[tuple[int, bool], Shift] = {}
    for shift in shifts:
        kept.setdefault((shift.card, shift.target == HOME), shift)
    return list(kept.values())


class Layout(NamedTuple):
    down: tuple[bytes, ...]
    up: tuple[bytes, ...]
    home: tuple[int, ...]
    talon: bytes
    """The waste from the bottom up, and then the stock in the order in which it will be turned."""
    turned: int
    """How many of those are the waste."""
    at_a_time: int

    @property
    def key(self) -> object:
        """The same for layouts that differ only in the order of columns, or in a turn that changes nothing."""
        return frozenset(zip(self.down, self.up, strict=True)), self.talon, self.out_of_step

    @property
    def out_of_step(self) -> int:
        """The size of the waste, if turning from here reaches cards that turning from the start would not."""
        return self.turned if self.turned % self.at_a_time and self.turned < len(self.talon) else 0

    @property
    def waste_top(self) -> bytes:
        return self.talon[: self.turned][-1:]

    @property
    def within_reach(self) -> bytes:
        """What turning alone can bring to the top of the waste, soonest first."""
        talon, step, turned = self.talon, self.at_a_time, self.turned
        this_time = talon[turned - 1 if turned else step - 1 :: step]
        return bytes(dict.fromkeys(this_time + talon[-1:] + talon[step - 1 :: step]))

    def turn(self) -> "Layout":
        size = len(self.talon)
        return self._replace(turned=0 if self.turned == size else min(self.turned + self.at_a_time, size))

    def goes_home(self, card: int) -> bool:
        return self.home[card & 3] + 1 == card >> 2

    def is_spare(self, card: int) -> bool:
        """Nothing could ever need it in the columns."""
        rank, suit, home = card >> 2, card & 3, self.home
        return rank <= 2 or (min(home[suit ^ 1], home[suit ^ 3]) >= rank - 2 and home[suit ^ _TWIN] >= rank - 3)

    def uncovers(self, shift: Shift) -> bool:
        card, source, _ = shift
        return source < TALON and self.up[source][0] == card and bool(self.down[source])

    def shifts(self, from_talon: bytes) -> list[Shift]:
        """Every move that could help. A run is split only to let the card under it go home."""
        places: dict[int, list[int]] = {}
        for column in COLUMNS:
            for kind in _wanted_on(self.up[column]):
                if kind < _KING or kind not in places:
                    places.setdefault(kind, []).append(column)
        home, found = self.home, []
        for source, run in enumerate(self.up):
            under = 0
            for card in run:
                if _kind(card) in places and (self.goes_home(under) if under else card < _KING or self.down[source]):
                    found += [Shift(card, source, target) for target in places[_kind(card)]]
                under = card
            if self.goes_home(under):
                found.append(Shift(under, source, HOME))
        for card in from_talon:
            if home[card & 3] + 1 == card >> 2:
                found.append(Shift(card, TALON, HOME))
            if _kind(card) in places and card >> 2 > Rank.ACE:
                found += [Shift(card, TALON, target) for target in places[_kind(card)]]
        for suit, rank in enumerate(home):
            if _kind(card := 4 * rank + suit) in places and not self.is_spare(card):
                found += [Shift(card, HOME, target) for target in places[_kind(card)]]
        return found

    def after(self, shift: Shift) -> "Layout":
        card, source, target = shift
        down, columns, homes, talon, turned, at_a_time = self
        up, home, moved = list(columns), list(homes), bytes((card,))
        if source == TALON:
            turned = talon.index(card)
            talon = talon[:turned] + talon[turned + 1 :]
        elif source == HOME:
            home[card & 3] -= 1
        else:
            place = up[source].index(card)
            up[source], moved = up[source][:place], up[source][place:]
            if not place and down[source]:
                up[source] = down[source][-1:]
                down = (*down[:source], down[source][:-1], *down[source + 1 :])
        if target == HOME:
            home[card & 3] += 1
        else:
            up[target] += moved
        return Layout(down, tuple(up), tuple(home), talon, turned, at_a_time)

    def useful(self) -> list[Shift]:
        """What a player would think of doing now, the most obvious first. It looks at no face-down card."""
        ranked = [(order, each) for each in self.shifts(self.waste_top) if (order := self._obviousness(each))]
        ranked.sort(key=lambda pair: pair[0])
        return one_place_each(shift for _, shift in ranked)

    def _obviousness(self, shift: Shift) -> tuple[int, int] | None:
        card, source, target = shift
        if target == HOME and self.is_spare(card):
            return 0, 0
        if self.goes_home(card) and self.is_spare(card) and (source == TALON or self.up[source][-1] == card):
            return None
        if self.uncovers(shift):
            return 1, -len(self.down[source])
        if source == HOME:
            then = self.after(shift)
            helps = (each for each in then.shifts(then.waste_top) if each.target == target)
            return (6, 0) if any(each.source == TALON or then.uncovers(each) for each in helps) else None
        if target == HOME:
            return 4, 0
        if source == TALON:
            return 2, 0
        if self.up[source][0] != card:
            return 5, 0
        settled = sum(run[0] >= _KING for run, down in zip(self.up, self.down, strict=True) if run and not down)
        return (3, 0) if settled + self.home.count(Rank.KING) + self.up.count(b"") < len(SUITS) else None

    @property
    def stock_is_spent(self) -> bool:
        """All of it has been seen, and none that turning can reach has a place to go."""
        if UNSEEN in self.talon:
            return False
        from_talon = (each for each in self.shifts(self.within_reach) if each.source == TALON)
        return not any(from_talon)

    @property
    def is_certain(self) -> bool:
        """Every column card is face up, and sending cards home as they come will win."""
        if any(self.down) or self.at_a_time == 1:
            return not any(self.down)
        layout = self
        while UNSEEN not in layout.talon and (
            shift := next((each for each in layout.shifts(layout.within_reach) if each.target == HOME), None)
        ):
            layout = layout.after(shift)
        return not layout.talon
