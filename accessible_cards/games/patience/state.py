"""The table as the player has seen it, the moves, and what they bring about."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.commands import Move
from accessible_cards.games.patience.layout import COLUMNS, HOME, SUITS, UNSEEN, Layout, Shift, card_of, numbered
from accessible_cards.table.kit.events import Public
from accessible_cards.table.kit.rules import State

AT_HOME, WASTE, SPACE = "home", "waste", "an empty column"
ANY_COLUMN, IT = "a column", "it"
COLUMN_NAMES = tuple(f"column {column + 1}" for column in COLUMNS)


class To(Move):
    """A place alone, in answer to where a card should go."""

    WORDS = "{place}"
    place: Card | str


class Put(Move):
    """A card, with any on it, goes home, to a column or onto another card."""

    card: Card
    place: Card | str

    def words(self, names: object = ()) -> str:
        return f"{self.card.words} {'' if self.place == AT_HOME else 'to '}{To(self.place).words()}"


class From(Move):
    """Whichever card can make the move: of a column, of the waste, of a colour and rank, or the one just heard of."""

    source: str
    place: Card | str | None = None

    def words(self, names: object = ()) -> str:
        return f"move {self.source}" + (f" to {To(self.place).words()}" if self.place else "")


class Turn(Move):
    WORDS = "turn"


class Finish(Move):
    WORDS = "finish"


class PlayOn(Move):
    WORDS = "play on"


class GiveUp(Move):
    WORDS = "give up"


class Column(NamedTuple):
    covered: int
    cards: Cards


@dataclass(frozen=True, kw_only=True)
class Tableau(State):
    columns: tuple[Column, ...] = ()
    home: tuple[int, ...] = (0,) * len(SUITS)
    """How far each suit has been built, in the order of `SUITS`."""
    waste: Cards = ()
    stock: Cards = ()
    """Those that have been through the waste, the next to be turned first."""
    unseen: int = 0
    """How many in the stock have never been turned."""
    at_a_time: int = 1
    just_turned: bool = False
    stuck: bool = False
    """No moves at all could turn up another card, or win."""
    offering: bool = False
    played_on: bool = False
    """The offer to finish was turned down, and is not made again."""

    @cached_property
    def layout(self) -> Layout:
        return Layout(
            down=tuple(UNSEEN * column.covered for column in self.columns),
            up=tuple(numbered(column.cards) for column in self.columns),
            home=self.home,
            talon=numbered(self.waste + self.stock) + UNSEEN * self.unseen,
            turned=len(self.waste),
            at_a_time=self.at_a_time,
        )

    @cached_property
    def useful(self) -> tuple[Put, ...]:
        """After a turn, the card just heard of comes first."""
        moves = map(self.move_for, () if self.over else self.layout.useful())
        return tuple(sorted(moves, key=lambda move: self.just_turned and move.card not in self.waste))

    def move_for(self, shift: Shift) -> Put:
        return self.putting(card_of(shift.card), shift.target)

    def putting(self, card: Card, target: int) -> Put:
        """A column is best known by its top card."""
        if target == HOME:
            return Put(card, AT_HOME)
        cards = self.columns[target].cards
        return Put(card, cards[-1] if cards else COLUMN_NAMES[target])

    @property
    def in_stock(self) -> int:
        return len(self.stock) + self.unseen

    def built(self, suit: Suit) -> Cards:
        return tuple(Card(Rank(rank), suit) for rank in range(1, self.home[SUITS.index(suit)] + 1))

    def column_of(self, card: Card) -> int | None:
        return next((number for number, column in enumerate(self.columns) if card in column.cards), None)

    @property
    def just_heard(self) -> Card | None:
        """The card that "it" stands for."""
        cards = self.waste[-1:] if self.just_turned or not self.useful else (self.useful[0].card,)
        return cards[0] if cards else None

    @property
    def in_reach(self) -> Cards:
        in_columns = (card for column in self.columns for card in column.cards)
        return (*self.waste[-1:], *in_columns, *(card for suit in Suit for card in self.built(suit)[-1:]))


class LaidOut(Public):
    now: Tableau


class Moved(Public):
    move: Put
    before: Tableau
    now: Tableau


class Turned(Public):
    cards: Cards
    """None if the waste was turned over."""
    now: Tableau


class PlayedOn(Public): ...


class Finished(Public):
    cards: int


class GaveUp(Public):
    home: int
