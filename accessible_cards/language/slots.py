"""The blanks in a phrase: what each matches in normalised text, and the value that it stands for."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from accessible_cards.cards import PACK, Card, Cards, Rank, Suit
from accessible_cards.english import number_words


@dataclass(frozen=True)
class Slot:
    pattern: str
    """A regular expression with no capturing group, in which every word ends with a space."""
    read: Callable[[str], object]
    examples: tuple[str, ...] = ()


_RANKS = (
    {str(rank.value): rank for rank in Rank if rank <= Rank.TEN}
    | {rank.code.lower(): rank for rank in Rank}
    | {rank.word: rank for rank in (Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING)}
    | {"knave": Rank.JACK, "deuce": Rank.TWO, "0": Rank.TEN}
)
_PLURALS = {rank.plural: rank for rank in Rank} | {f"{word}s": rank for word, rank in _RANKS.items() if word != "0"}
_PLURALS["ones"] = Rank.ACE
_SUITS = {word: suit for suit in Suit for word in (suit.word, suit.word[:-1], suit.lower())}

# The ten's key is 0, so "0S" is a card, though "0" alone is not.
_RANK = f"(?:{'|'.join(rank for rank in _RANKS if rank != '0')}|0(?=[cdhs] ))"
_PLURAL = f"(?:{'|'.join(_PLURALS)})"
_SUIT = f"(?:{'|'.join(_SUITS)})"
# "Kings" is no king of spades.
_CARD = f"(?:(?:the|an?|my) )?(?!(?:ace|jack|queen|king)s ){_RANK}(?: ?(?:of )?{_SUIT})? "
_CARD_PARTS = re.compile(f"(?:(?:the|an?|my) )?({_RANK})(?: ?(?:of )?({_SUIT}))? ")
# In a list, "2 7s" is the two and the seven of spades; only "two sevens" in words is a number of a rank.
_ALIKE_PARTS = re.compile(rf"([2-8]) (?=[a-z]{{4}})({_PLURAL}) |(1) (?=[a-z]{{3}}|\d+ )({_RANK}) ")
_MOST_CARDS = 104


def _card(text: str) -> Card:
    parts = _CARD_PARTS.fullmatch(text)
    assert parts
    return Card(_RANKS[parts[1]], _SUITS[parts[2]] if parts[2] else None)


def _cards(text: str) -> Cards | None:
    words = text.split()
    codes = all(word in _RANKS and word != "0" and len(word) <= 2 for word in words)
    # "A K" is two cards, but "a 5" is one.
    if codes and 0 < len(words) <= _MOST_CARDS and (len(words) > 2 or not words[-1].isdigit()):
        return tuple(Card(_RANKS[word]) for word in words)
    cards: list[Card] = []
    while text := text.removeprefix("and "):
        if found := _ALIKE_PARTS.match(text):
            cards += [Card(_PLURALS[found[2]] if found[1] else _RANKS[found[4]])] * int(found[1] or found[3])
        elif found := _CARD_PARTS.match(text):
            cards.append(_card(found[0]))
        else:
            return None
        text = text[found.end() :]
    return tuple(cards) if len(cards) <= _MOST_CARDS else None


def _signed(text: str) -> int:
    *sign, digits = text.split()
    return -int(digits) if sign else int(digits)


def _list_word() -> str:
    """One word of a list of cards. `_cards` checks the order, which keeps the pattern from backtracking."""
    return f"(?>(?:{_RANK}{_SUIT}?|{_PLURAL}|{_SUIT}|of|and|the|an|my) )"


SLOTS = {
    "card": Slot(_CARD, _card, (*(rank.word for rank in Rank), *(card.words for card in PACK))),
    "cards": Slot(f"{_list_word()}+", _cards),
    "suit": Slot(f"{_SUIT} ", lambda text: _SUITS[text.strip()], tuple(suit.word for suit in Suit)),
    "rank": Slot(f"{_RANK} ", lambda text: _RANKS[text.strip()], tuple(rank.word for rank in Rank)),
    "ranks": Slot(f"{_PLURAL} ", lambda text: _PLURALS[text.strip()], tuple(rank.plural for rank in Rank)),
    "number": Slot(r"\d{1,6} ", int, tuple(number_words(number) for number in range(11, 100))),
    "signed": Slot(r"(?:(?:minus|-) )?\d{1,6} ", _signed),
}
