"""What the whole table can see in a game of melds, the moves that such games share, and what they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from accessible_cards.cards import PACK, Card, Cards, Rank
from accessible_cards.commands import Command, IsOn, Lay, Move, Name, Number, SetScore
from accessible_cards.english import number_words
from accessible_cards.kits.melds.arranging import Arrangement, pips
from accessible_cards.kits.melds.reading import Hand
from accessible_cards.table.kit.events import Private, Public
from accessible_cards.table.kit.rules import State


class Ending(NamedTuple):
    """Of the last hand that was laid down."""

    by: int
    shown: tuple[Cards, ...]
    wild: Rank | None


@dataclass(frozen=True, kw_only=True)
class Melding(State):
    """`pile` is the discards. With real cards nobody calls the turns, so it stays empty, and so does `counts`."""

    size: int = 0
    """How many cards were dealt to each."""
    wild: Rank | None = None
    packs: int = 1
    begun: bool = False
    drawn: bool = False
    """The player in turn has yet to discard."""
    must_keep: Card | None = None
    """Where a card just taken may not be discarded."""
    taken: tuple[Cards, ...] = ()
    """For each seat, the cards that it took face up and still holds."""
    picks: tuple[tuple[int, Card | None], ...] = ()
    """Each seat's latest card, if it was face up."""
    ended_by: int | None = None
    """Who knocked or went out."""
    to_tally: tuple[int, ...] = ()
    shown: tuple[Cards, ...] = ()
    """For each seat, the cards that it has laid down."""
    settled: bool = False
    """Dealt cards stay on the table between the scoring and the next deal."""
    last: Ending | None = None
    named: Cards = ()
    """For the referee: a hand that is being read out."""

    @property
    def stock(self) -> int:
        return len(PACK) * self.packs - sum(self.counts) - len(self.pile)


class Draw(Move):
    WORDS = "draw"


class Take(Move):
    card: Card | None = None

    def words(self, names: Sequence[str] = ()) -> str:
        return f"take the {self.card.words}" if self.card else "take"


class PickUp(Move):
    """Either the face-up card or one from the stock."""

    WORDS = "pick up"


class Discard(Move):
    WORDS = "discard {card}"
    card: Card


class Finish(Move):
    """A discard that ends the hand. With no card named, it is the one that leaves least."""

    card: Card | None = None

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{self.WORDS} {self.card.words}" if self.card else self.WORDS


class Told(Move):
    """What a table says of one player's hand: its points, or its cards."""

    seat: int | None = None
    points: int | None = None
    cards: Cards = ()
    wilds: int = 0
    """Cards named only as wild, until the host gives them the round's rank."""

    def words(self, names: Sequence[str] = ()) -> str:
        what = str(Hand(self.cards, self.wilds)) if self.points is None else number_words(self.points)
        return f"{'' if self.seat is None else names[self.seat]} {self.WORDS} {what}".strip()

    @classmethod
    def of(cls, hand: Hand, seat: int | None = None) -> Self:
        return cls(seat, cards=hand.cards, wilds=hand.wilds)

    def mended(self, part: Command) -> Command:
        match part:
            case Name(seat):
                return replace(self, seat=seat)
            case Number(value, None) if self.points is not None:
                return replace(self, points=value)
            case Lay(Card(rank, None), None) if self.points is not None:
                return replace(self, points=pips(Card(rank)))
            case SetScore(seat, points) if seat == self.seat and not isinstance(part, IsOn):
                return replace(self, points=points, cards=())
        return part


class Holds(Told):
    WORDS = "holds"
    FOLLOWS = True


class Names(Told):
    """Some of a hand, with perhaps more to come."""

    WORDS = "names"

    def words(self, names: Sequence[str] = ()) -> str:
        return str(Hand(self.cards))


class NoMore(Move):
    WORDS = "that's all"


class NextDeal(Move):
    """The table's own move."""

    WORDS = "next"


class DrewOne(Public):
    seat: int


class Took(Public):
    seat: int
    card: Card


class Gained(Private):
    card: Card
    hand: Cards
    wild: Rank | None
    face_up: bool


class Discarded(Public):
    seat: int
    card: Card


class Refilled(Public): ...


class Named(Public):
    cards: Cards


class LaidDown(Public):
    seat: int
    hand: Arrangement
