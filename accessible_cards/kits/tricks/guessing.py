"""For the computer players: deal the unseen cards at random, as they could lie, and play each choice out.

A set of cards is a number with a bit for each, thirteen to a suit from two up to ace. So within a suit the greater
number is the higher card, and `cards & -cards` is the lowest. Places count clockwise from the player who is thinking.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from accessible_cards.cards import PACK, Card, Cards, Suit
from accessible_cards.commands import Lay
from accessible_cards.kits.tricks.rules import T
from accessible_cards.table.kit.view import View

SUIT_BITS = {suit: 0x1FFF << 13 * place for place, suit in enumerate(Suit)}
SUITS = tuple(SUIT_BITS.values())
BIT = {card: 1 << 13 * (place // 13) + card.rank.ace_high - 2 for place, card in enumerate(PACK)}
CARD = {bit: card for card, bit in BIT.items()}
SUIT_OF = {bit: suit for suit in SUITS for bit in CARD if bit & suit}
RANK_OF = {bit: card.rank.ace_high for bit, card in CARD.items()}

Habit = Callable[[int, int, int, int, int, int], int]
"""Chooses a card with no search, from: the hand; the cards that others hold; the suit led; the card that is winning;
the cards of the trick; and how many places back its winner sits."""
Option = TypeVar("Option")
_MOST_DEALS = 20


def bits(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each_of(cards: int) -> list[int]:
    return [bit for bit in CARD if bit & cards]


def highest(cards: int) -> int:
    """Of one suit."""
    return 1 << cards.bit_length() - 1


def ends(cards: int, *, top: bool) -> list[int]:
    """The highest or lowest of each suit."""
    return [highest(held) if top else held & -held for suit in SUITS if (held := cards & suit)]


class Knowledge:
    """All that a seat knows of a deal. `known` holds cards that were seen to go to other seats."""

    def __init__(self, view: View[T], pack: Cards, known: Mapping[int, Cards]) -> None:
        state = view.state
        start = state.players.index(view.seat)
        self.seats = state.players[start:] + state.players[:start]
        self.hand = bits(view.hand)
        self.goes = bits(move.card for move in view.moves if isinstance(move, Lay))
        self.others = bits(pack) & ~self.hand & ~bits(state.gone)
        self.trumps = SUIT_BITS[state.trumps] if state.trumps else 0
        self.led = SUIT_BITS[state.led] if state.led else 0
        self.trick = bits(state.pile)
        self.winner = self.seats.index(state.so_far.taker) if state.pile else 0
        self.best = BIT[state.pile[state.laid_by.index(self.seats[self.winner])]] if state.pile else 0
        self.taken = [bits(c for trick in state.past if trick.taker == s for c in trick.cards) for s in self.seats]
        self.voids = [sum(SUIT_BITS[suit] for suit in state.voids(seat) if suit) for seat in self.seats]
        self._known = [self.hand, *(bits(known.get(seat, ())) & self.others for seat in self.seats[1:])]
        self._room = [
            place
            for place, seat in enumerate(self.seats)
            for _ in range(state.counts[seat] - self._known[place].bit_count() if place else 0)
        ]
        unseen = each_of(self.others & ~sum(self._known))
        # The hardest to place go first.
        self._unseen = sorted(unseen, key=lambda card: -sum(bool(card & void) for void in self.voids[1:]))

    def by_habit(self, habit: Habit) -> int:
        return habit(self.hand, self.others, self.led, self.best, self.trick, -self.winner % len(self.seats))

    def choices(self, special: int = 0) -> list[int]:
        """Cards with none between them play alike, so one stands for all, unless it is `special`."""
        found: list[int] = []
        for card in sorted(each_of(self.goes)):
            last = found[-1] if found else 0
            if not last & SUIT_OF[card] or (card - last) & (self.others | self.trick) or (card | last) & special:
                found.append(card)
        return found

    def guess(self, random: Random) -> list[int]:
        """Hands that agree with the suits that were not followed, unless those are too hard to come by."""
        tries = (self._dealt(random, self.voids) for _ in range(_MOST_DEALS))
        return next(filter(None, tries), None) or self._dealt(random, [0] * len(self.seats))

    def _dealt(self, random: Random, voids: Sequence[int]) -> list[int]:
        """Empty if a card is left with nowhere to go."""
        hands, room = self._known[:], random.sample(self._room, len(self._room))
        for card in self._unseen:
            if card & voids[place := room[-1]]:
                if not (fits := [each for each in room if not card & voids[each]]):
                    return []
                room.remove(place := random.choice(fits))
                random.shuffle(room)
            else:
                room.pop()
            hands[place] |= card
        return hands

    def played_out(self, hands: Sequence[int], habits: Sequence[Habit], card: int, place: int = 0) -> list[int]:
        """The cards that each place has taken by the end, if this one is laid now and then all follow their habits."""
        hands, taken, players, trumps = list(hands), self.taken[:], len(hands), self.trumps
        led, best, trick, winner, live = self.led, self.best, self.trick, self.winner, sum(hands)
        while True:
            hands[place] ^= card
            live ^= card
            trick |= card
            if not led:
                led, best, winner = SUIT_OF[card], card, place
            elif card > best if card & SUIT_OF[best] else card & trumps:
                best, winner = card, place
            if trick.bit_count() < players:
                place = (place + 1) % players
            else:
                taken[winner] |= trick
                if not live:
                    return taken
                place, led, best, trick = winner, 0, 0, 0
            hand = hands[place]
            card = hand & led or hand
            if card & card - 1:
                card = habits[place](hand, live ^ hand, led, best, trick, (place - winner) % players)


def best_of(options: Sequence[Option], trial: Callable[[], Callable[[Option], float]], tries: int) -> Option:
    """Each trial is one guess, which values every option. The worse half is dropped, until one is left.

    `tries` is about how many valuations there are in all. A tie goes to the earlier option.
    """
    totals = dict.fromkeys(options, 0.0)
    rounds = (len(options) - 1).bit_length()
    for _ in range(rounds):
        for _ in range(max(tries // rounds // len(totals), 1)):
            value = trial()
            for option in totals:
                totals[option] += value(option)
        kept = sorted(totals, key=lambda option: -totals[option])[: (len(totals) + 1) // 2]
        totals = {option: total for option, total in totals.items() if option in kept}
    return next(iter(totals))
