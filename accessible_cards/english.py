"""Numbers, lists and hands, put as a British dealer would put them."""

import re
from collections.abc import Iterable
from itertools import groupby

from accessible_cards.cards import Card, Order, Rank, by_rank

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def number_words(number: int) -> str:
    if number < 0:
        return f"minus {number_words(-number)}"
    if number < 20:
        return UNITS[number]
    if number < 100:
        tens, units = divmod(number, 10)
        return TENS[tens - 2] + (f"-{UNITS[units]}" if units else "")
    if number < 1000:
        hundreds, rest = divmod(number, 100)
        return f"{UNITS[hundreds]} hundred" + (f" and {number_words(rest)}" if rest else "")
    return str(number)


def figure(number: int) -> str:
    """Digits, with the sign spelt out because some voices skip a hyphen."""
    return f"minus {-number}" if number < 0 else str(number)


def with_figures(text: str) -> str:
    """Each number is followed by its digits, since forty and fourteen sound alike: "Forty: four, oh"."""

    def spelt(number: re.Match[str]) -> str:
        figures = ", ".join("oh" if digit == "0" else UNITS[int(digit)] for digit in number[0])
        words, before = number_words(int(number[0])), text[: number.start()].rstrip()
        return f"{capital(words) if before[-1:] in ('', *'.?!') else words}: {figures}"

    return re.sub(r"(?<!\d[.,])\b[1-9][0-9]{1,2}\b(?![.,]\d)", spelt, text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, one: str, many: str = "") -> str:
    return f"{figure(number) if number else 'no'} {one if number == 1 else many or one + 's'}"


def a_rank(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.word}"


def a_card(card: Card) -> str:
    return f"the {card.words}" if card.suit else a_rank(card.rank)


def of_a_rank(count: int, rank: Rank) -> str:
    return f"{number_words(count)} {rank.word if count == 1 else rank.plural}"


def card_names(cards: Iterable[Card], joiner: str = "and") -> str:
    return listed((card.words for card in cards), joiner)


def grouped_by_rank(cards: Iterable[Card]) -> str:
    """For games where suits do not matter: "an ace, two fives and a king"."""
    groups = [(rank, len(list(alike))) for rank, alike in groupby(card.rank for card in by_rank(cards))]
    return listed(a_rank(rank) if count == 1 else of_a_rank(count, rank) for rank, count in groups)


def grouped_by_suit(cards: Iterable[Card], *, aces_high: bool = False) -> str:
    """For games where suits are followed: "Clubs: four. Hearts: two, nine, king"."""
    return ". ".join(
        f"{capital(suit.word) if suit else 'Others'}: {', '.join(card.rank.word for card in alike)}"
        for suit, alike in groupby(Order.SUIT.of(cards, aces_high=aces_high), key=lambda card: card.suit)
    )
