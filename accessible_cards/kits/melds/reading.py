"""A hand as players read it out: "five, six, seven of hearts, a pair of kings and a wild card"."""

import re
from typing import Any, NamedTuple

from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.english import a_rank, listed
from accessible_cards.language.slots import SLOTS, Slot

_RANK, _CARD, _SUIT, _RANKS = (SLOTS[name].pattern for name in ("rank", "card", "suit", "ranks"))
_MOST_WORDS = 120
_THE = "(?:the )?"
_SO_MANY = "(?P<count>[1-8] |an? |(?:a )?(?:pair|couple) of )"
_WILDS = re.compile(f"{_SO_MANY}wild(?:s| cards?)? ")
# "7s" is the seven of spades, so only a whole word is a plural.
_ALIKE = re.compile(f"{_SO_MANY}?(?=[a-z]{{4}})(?P<rank>{_RANKS})(?:of (?P<suits>{_SUIT}(?:(?:and )?{_SUIT})*))?")
_SPAN = re.compile(
    f"(?:a run (?:from |of )?)?{_THE}(?P<low>{_RANK})(?:up )?to {_THE}(?P<high>{_RANK})of (?P<suit>{_SUIT})"
)
_LISTED = f"(?!a ){_RANK}"
# In "a two, three of spades" the first word may be an ace or not.
_IN_DOUBT = re.compile(f"a 2 (?:(?:and )?{_LISTED})+of ")
_SUITED = re.compile(f"(?:a run of |the |an? )?(?P<ranks>{_LISTED}(?:(?:and )?{_LISTED})+)of (?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(f"(?=[a-z]{{4}})(?P<suit>{_SUIT})(?P<ranks>{_RANK}(?:(?:and )?{_RANK})*)")
# A meld whose cards are not named counts nothing.
_A_MELD = re.compile(f"a (?:run|set|meld) (?:of (?:[3-9] |{_RANKS}))?(?=and |$)")
_ONE = re.compile(_CARD)
_JOINER = re.compile("(?:and |with |plus )?(?:1 (?=ace|jack|queen|king))?")


class Hand(NamedTuple):
    cards: Cards
    wilds: int = 0
    """Those named only as wild."""

    @property
    def size(self) -> int:
        return len(self.cards) + self.wilds

    def cards_with(self, wild: Rank | None) -> Cards:
        """Raises ValueError with a sentence to be spoken."""
        if self.wilds and not wild:
            raise ValueError("Nothing is wild in this game, so name each card.")
        return self.cards + ((Card(wild),) * self.wilds if wild else ())

    def __str__(self) -> str:
        """Cards with no suit come last, so that none is read back with its neighbour's."""
        suited = (card.words for card in self.cards if card.suit)
        others = (a_rank(card.rank) for card in self.cards if not card.suit)
        return listed((*suited, *others, *("a wild card",) * self.wilds))


def read_hand(text: str) -> Hand | None:
    """The text is normalised. None unless all of it is cards."""
    cards: list[Card] = []
    wilds = 0
    if text.count(" ") > _MOST_WORDS:
        return None
    if not re.search(rf"\b{_SUITED.pattern}", text) and (plain := _read("cards", text)):
        return Hand(plain)
    while text := _JOINER.sub("", text, count=1):
        if _IN_DOUBT.match(text):
            return None
        if found := _WILDS.match(text):
            wilds += _count(found)
        elif found := _ALIKE.match(text):
            if not (alike := _alike(found)):
                return None
            cards += alike
        elif found := _SPAN.match(text):
            low, high, suit = _read("rank", found["low"]), _read("rank", found["high"]), _read("suit", found["suit"])
            if low >= high:
                return None
            cards += (Card(Rank(rank), suit) for rank in range(low, high + 1))
        elif found := _SUITED.match(text) or _SUIT_FIRST.match(text):
            cards += (Card(rank, _read("suit", found["suit"])) for rank in _each("rank", found["ranks"]))
        elif found := _A_MELD.match(text):
            pass
        elif found := _ONE.match(text):
            cards.append(_read("card", found[0]))
        else:
            return None
        text = text[found.end() :]
    return Hand(tuple(cards), wilds) if cards or wilds else None


def _read(slot: str, text: str) -> Any:
    return SLOTS[slot].read(text)


def _each(slot: str, text: str) -> list[Any]:
    return [_read(slot, f"{word} ") for word in text.split() if word != "and"]


def _count(found: re.Match[str]) -> int:
    words = found["count"] or "0"
    return int(words) if words[0].isdigit() else 2 if "of" in words else 1


def _alike(found: re.Match[str]) -> list[Card]:
    """Nothing, if the number and the suits disagree."""
    rank, count, suits = _read("ranks", found["rank"]), _count(found), _each("suit", found["suits"] or "")
    if len(suits) < 2:
        return [Card(rank, *suits)] * count * (count > 1)
    return [Card(rank, suit) for suit in suits] if count in (0, len(suits)) else []


_WORD = (
    f"(?>{_CARD}|{_RANKS}|{_SUIT}|(?:of|and|the|an?|with|plus|to|up|run|set|meld|from|pair|couple|wilds?|cards?|1) )"
)
HAND = {"hand": Slot(f"{_WORD}+", read_hand)}
