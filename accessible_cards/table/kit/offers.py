"""What a seat may do now. An offer is a line of the game's words, with a blank for each of its slots.

The keys and the phones' page fill slots, and know nothing else of any game.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from accessible_cards.cards import Card, Rank, Suit
from accessible_cards.english import number_words


class Kind(StrEnum):
    """Each is also the name of its blank."""

    CARDS = "cards"
    RANK = "rank"
    SUIT = "suit"
    COUNT = "count"
    NUMBER = "number"
    SEAT = "seat"
    PLACE = "place"
    WAY = "way"


class Option(NamedTuple):
    words: str
    label: str
    plural: str = ""
    """What it becomes after a count of more than one."""


@dataclass(frozen=True)
class Slot:
    kind: Kind
    options: tuple[Option, ...] = ()
    ask: str = ""
    label: str = ""
    """Of each option, if that is more than its own. Like `ask`, it may have blanks."""
    usual: int | None = None
    """The option that keys take without asking."""
    least: int = 1
    most: int = 1
    zones: tuple[str, ...] = ()
    """Where cards are picked from, if not the hand."""
    from_first: bool = False
    """Each turn, the keys start again from the first card."""


Filled = Mapping[Kind, Option]
NOTHING = Option("", "")


@dataclass(frozen=True)
class Offer:
    line: str
    slots: tuple[Slot, ...] = ()
    """In the order in which they are asked for."""
    label: str = ""
    """Names it as a button. Without one, its first slot is asked for at once, and a card is played by being picked."""
    keys: str = ""
    """Help, with `{mark}`, `{choose}`, `{player}`, `{ranks}` and `{suits}` for the names of keys."""
    check: str = ""
    """How its count and rank are read back. With marked cards, they start as those that describe the cards."""
    if_unlike: str = ""
    """What it is, if they do not describe all of the cards."""
    card: Card | None = None
    """Set on a whole line that is a useful move of this card. Where there are such, the keys step through them."""

    def slot(self, kind: Kind) -> Slot | None:
        return next((each for each in self.slots if each.kind is kind), None)

    def words(self, filled: Filled) -> str:
        return " ".join(_formatted(self.line, filled, "words").split())

    def examples(self) -> Iterator[str]:
        """Every way to fill it, with one number standing for all. There are none if it needs cards."""
        choices = ((Option("1", "1"),) if each.kind is Kind.NUMBER else each.options for each in self.slots)
        for options in product(*choices):
            yield self.words({slot.kind: option for slot, option in zip(self.slots, options, strict=True)})


def worded(template: str, filled: Filled) -> str:
    """A question or a label."""
    return _formatted(template, filled, "label")


def _formatted(template: str, filled: Filled, part: str) -> str:
    several = Kind.COUNT in filled and filled[Kind.COUNT].words != "one"
    options = {kind.value: filled.get(kind, NOTHING) for kind in Kind}
    return template.format(**{name: (several and each.plural) or getattr(each, part) for name, each in options.items()})


def one_of(kind: Kind, words: Iterable[str], ask: str = "") -> Slot:
    return Slot(kind, tuple(Option(each, each) for each in words), ask)


def up_to(most: int, ask: str, label: str) -> Slot:
    return replace(one_of(Kind.COUNT, map(number_words, range(1, most + 1)), ask), label=label)


def saying(*lines: str) -> tuple[Offer, ...]:
    """Offers with nothing to fill in."""
    return tuple(map(Offer, lines))


RANK = Slot(Kind.RANK, tuple(Option(rank.word, rank.word, rank.plural) for rank in Rank))
SUIT = Slot(Kind.SUIT, tuple(Option(f"of {suit.word}", suit.word) for suit in Suit), "{rank} of?")
NUMBER = Slot(Kind.NUMBER, ask="What number?")

A_HELD_CARD = Offer("play {cards}", (Slot(Kind.CARDS),))
A_RANK = Offer("play {rank}", (RANK,), keys="Press the card's rank: {ranks}.")
A_CARD = Offer("play {rank} {suit}", (RANK, SUIT), keys="Press the card's rank, {ranks}, and then its suit, {suits}.")
A_CARD_OR_RANK = Offer(
    A_CARD.line, (RANK, replace(SUIT, least=0)), keys="Press the rank, {ranks}. Then {suits}, or {choose} for no suit."
)
A_NUMBER = Offer("{number}", (NUMBER,), keys="Type the number, and press {choose}.")
YES_OR_NO = saying("yes", "no")
