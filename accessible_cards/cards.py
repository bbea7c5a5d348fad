"""Cards and packs. A card heard at a real table may have no known suit."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple

_RANK_CODES = "A23456789TJQK"


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def code(self) -> str:
        return _RANK_CODES[self - 1]

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def ace_high(self) -> int:
        return Rank.KING + 1 if self is Rank.ACE else self.value

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else f"{self.word}s"


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(NamedTuple):
    rank: Rank
    suit: Suit | None = None

    @classmethod
    def from_code(cls, code: str) -> "Card":
        """Read `TH`, or `7` for a card with no suit. Raises ValueError on anything else."""
        if not code:
            raise ValueError("a card needs a rank")
        return cls(Rank(_RANK_CODES.index(code[0]) + 1), Suit(code[1:]) if code[1:] else None)

    @property
    def code(self) -> str:
        return self.rank.code + (self.suit or "")

    @property
    def words(self) -> str:
        return f"{self.rank.word} of {self.suit.word}" if self.suit else self.rank.word

    def could_be(self, other: "Card") -> bool:
        """True unless what is known of the two cards tells them apart."""
        return self.rank is other.rank and (not self.suit or not other.suit or self.suit is other.suit)


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in Rank)


def by_rank(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank, card.suit or "")))


def by_suit(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.suit or "", card.rank)))


class Order(StrEnum):
    RANK = "rank"
    SUIT = "suit"

    def of(self, cards: Iterable[Card], *, aces_high: bool = False) -> Cards:
        if aces_high:
            ranked = sorted(by_rank(cards), key=lambda card: card.rank is Rank.ACE)
            return tuple(ranked if self is Order.RANK else sorted(ranked, key=lambda card: card.suit or ""))
        return by_rank(cards) if self is Order.RANK else by_suit(cards)


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """Remove one copy of each card taken: with two packs a hand can hold twins."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
