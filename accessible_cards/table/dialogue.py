"""The ways in which a line can end other than as a move, and what the table is waiting to hear."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from accessible_cards.commands import Command, No, Said, Yes


class Wants(Enum):
    CARD = auto()
    SUITED_CARD = auto()
    CARD_AND_MAYBE_SUIT = auto()
    MARKED_CARDS = auto()
    CLAIM = auto()
    SUIT = auto()
    NUMBER = auto()
    YES_OR_NO = auto()
    NAME = auto()
    CHOICE = auto()
    CALL = auto()
    """A chance to call out of turn, which a front end may close with `pass` when the time is up."""
    NEXT = auto()


@dataclass(frozen=True)
class Prompt:
    wants: Wants
    text: str
    help: str = ""
    """What can be said now. It is public, so it never depends on a hand."""
    choices: tuple[str, ...] = ()
    """Lines that anyone can see are worth offering, for buttons, menus and the recogniser."""
    space: str = ""
    """The line that the space bar says."""
    private: str = ""
    """More, for the player in turn alone."""
    count: int = 1
    """How many cards are to be marked."""


@dataclass(frozen=True)
class Question:
    """Asked between moves, and dropped if play goes on. Each answer stands for the commands to carry out."""

    text: str
    wants: Wants
    answers: Mapping[Command, tuple[Said, ...]] = field(default_factory=dict)
    audience: int | None = None


def offer(text: str, *then: Said) -> Question:
    return Question(text, Wants.YES_OR_NO, {Yes(): then, No(): ()})


class Refusal(Exception):
    """The reason why nothing changed. With dealt cards only its speaker hears it, unless it is `public`."""

    def __init__(self, reason: str, *, public: bool = False, offer: Question | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.public = public
        self.offer = offer


class Ask(Exception):
    """The line makes sense, but one more fact is needed."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class Echo(Exception):
    """The line only agrees with what the table already knows."""
