"""Everything that a player can mean, as frozen data. Games add moves of their own.

A command's `words` are its standard line: the parser reads that line back as the same command.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import ClassVar, NamedTuple

from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.english import card_names, listed, number_words


@dataclass(frozen=True)
class Command:
    WORDS: ClassVar[str] = ""

    def words(self, names: Sequence[str] = ()) -> str:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        spelt = {
            name: names[value] if name == "seat" else _spell(value)
            for name, value in values.items()
            if f"{{{name}}}" in self.WORDS
        }
        return self.WORDS.format(**spelt)

    def first_form(self, names: Sequence[str] = ()) -> str:
        """What `hear` reports, which may drop a distinction that one game makes."""
        return self.words(names)


def _spell(value: object) -> str:
    match value:
        case Card():
            return value.words
        case Suit() | Rank():
            return value.word
        case int():
            return number_words(value)
        case tuple():
            return card_names(value)
    return str(value)


class Said(NamedTuple):
    command: Command
    speaker: int | None = None


@dataclass(frozen=True)
class Move(Command):
    """Something done at the table, which the rules judge."""


@dataclass(frozen=True)
class Lay(Move):
    """A card, with the total and the points if its player called them too."""

    card: Card
    total: int | None = None
    points: int | None = None

    def words(self, names: Sequence[str] = ()) -> str:
        if self.total is None:
            return self.card.words
        joiner = ", " if self.total > 10 else " makes "
        return self.card.words + joiner + Number(self.total, self.points).words()


@dataclass(frozen=True)
class Several(Move):
    WORDS = "{cards}"
    cards: Cards


@dataclass(frozen=True)
class Number(Move):
    value: int
    points: int | None = None

    def words(self, names: Sequence[str] = ()) -> str:
        if self.points is None:
            return number_words(self.value)
        joiner = " " if self.value == 15 else " for "
        return number_words(self.value) + joiner + number_words(self.points)


@dataclass(frozen=True)
class NameSuit(Move):
    WORDS = "{suit}"
    suit: Suit


@dataclass(frozen=True)
class CannotGo(Move):
    WORDS = "can't go"


@dataclass(frozen=True)
class Pass(Move):
    WORDS = "pass"


@dataclass(frozen=True)
class Yes(Move):
    WORDS = "yes"


@dataclass(frozen=True)
class No(Move):
    WORDS = "no"


@dataclass(frozen=True)
class Name(Move):
    WORDS = "{seat}"
    seat: int


@dataclass(frozen=True)
class Correction(Command):
    """Tells the referee how things stand, whatever it had thought."""


@dataclass(frozen=True)
class SetTotal(Correction):
    WORDS = "total is {total}"
    total: int


@dataclass(frozen=True)
class SetTurn(Correction):
    WORDS = "{seat}'s turn"
    seat: int


@dataclass(frozen=True)
class SetDealer(Correction):
    WORDS = "{seat} deals"
    seat: int


@dataclass(frozen=True)
class LoseLives(Correction):
    seats: tuple[int, ...]
    lives: int = 1

    def words(self, names: Sequence[str] = ()) -> str:
        verb = "loses" if len(self.seats) == 1 else "lose"
        lives = "a life" if self.lives == 1 else f"{number_words(self.lives)} lives"
        return f"{listed(names[seat] for seat in self.seats)} {verb} {lives}"


@dataclass(frozen=True)
class AddPoints(Correction):
    seat: int
    points: int

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{names[self.seat]} {'pegs ' if self.points >= 0 else ''}{number_words(self.points)}"


@dataclass(frozen=True)
class SetScore(Correction):
    WORDS = "{seat} has {score}"
    seat: int
    score: int


@dataclass(frozen=True)
class SetCardCount(Correction):
    seat: int
    count: int

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{names[self.seat]} has {number_words(self.count)} card{'' if self.count == 1 else 's'}"


@dataclass(frozen=True)
class PutOut(Correction):
    WORDS = "{seat} is out"
    seat: int


@dataclass(frozen=True)
class NewRound(Correction):
    WORDS = "new round"


@dataclass(frozen=True)
class Trust(Correction):
    """The table insists on a card that the referee thought impossible."""

    WORDS = "take it anyway"


class Topic(StrEnum):
    TOTAL = "what's the total"
    TURN = "whose turn"
    SCORES = "scores"
    HAND = "my hand"
    TOP = "top card"
    LAID = "what's been laid"
    STARTER = "starter"
    DEALER = "whose crib"
    COUNTS = "how many cards"
    OPTIONS = "what can I play"
    HINT = "hint"
    REPEAT = "repeat"
    HISTORY = "history"
    RULES = "rules"
    HELP = "help"

    @property
    def private(self) -> bool:
        return self in (Topic.HAND, Topic.OPTIONS, Topic.HINT)


@dataclass(frozen=True)
class Query(Command):
    WORDS = "{topic}"
    topic: Topic


@dataclass(frozen=True)
class Undo(Command):
    WORDS = "undo"


@dataclass(frozen=True)
class Redo(Command):
    WORDS = "redo"


@dataclass(frozen=True)
class Next(Command):
    WORDS = "next"


class Request(StrEnum):
    """What only a front end can do. The table hands these back."""

    PLAY_AGAIN = "play again"
    FASTER = "faster"
    SLOWER = "slower"
    STOP_LISTENING = "stop listening"
    QUIT = "quit"
    MENU = "menu"
    RESULTS = "results"


@dataclass(frozen=True)
class Control(Command):
    WORDS = "{request}"
    request: Request
