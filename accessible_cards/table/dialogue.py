"""The ways in which a line can end other than as a move, and what the table is waiting to hear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from accessible_cards.commands import Command, No, Said, Trust, Yes
from accessible_cards.english import figure

Answers = Mapping[Command, tuple[Said, ...]]
"""For each answer to a question, the commands that it stands for."""


class Wants(Enum):
    CARD = auto()
    SUITED_CARD = auto()
    CARD_AND_MAYBE_SUIT = auto()
    MARKED_CARDS = auto()
    GROUP = auto()
    """A number of cards and a rank."""
    SUIT = auto()
    NUMBER = auto()
    YES_OR_NO = auto()
    NAME = auto()
    CHOICE = auto()
    CALL = auto()
    """A chance to call out of turn, which a front end may close with `pass` when the time is up."""
    NEXT = auto()


@dataclass(frozen=True)
class Picking:
    """How keys make a line, where marked cards or a group are wanted. `{cards}` and `{group}` are filled in."""

    count: int = 1
    """How many cards are to be marked, or the largest group."""
    line: str = "{cards}"
    keys: str = ""
    """Help, with `{mark}`, `{choose}` and `{ranks}` for the names of keys."""
    offer: str = "{group}?"
    if_unlike: str = ""
    """Added to the offer when the marked cards are not all of its rank."""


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
    picking: Picking = field(default_factory=Picking)
    reminder: bool = True
    """`private` only reminds the player of their cards, so brief speech leaves it out."""
    for_a_learner: bool = False
    """`private` holds nothing that the player has not heard, so only a learner is told it."""
    yes_and_no: tuple[str, str] = ("", "")
    """The lines that those words stand for, where the prompt is a question but wants something else."""
    number_is_for_turn: bool = False
    """A number that is keyed in is the points of the player in turn."""


@dataclass(frozen=True)
class Question:
    """Asked between moves, and dropped if play goes on."""

    text: str
    wants: Wants
    answers: Answers = field(default_factory=dict)
    seat: int | None = None
    """Whose move it is about. Nobody else can answer it under their own name."""
    private: bool = False
    so_far: Command | None = None
    """What has been said of a move that may not be over."""

    def prompt(self, names: Sequence[str]) -> Prompt:
        choices = tuple(each.words(names) for each in self.answers)
        if not self.private:
            return Prompt(self.wants, self.text, "", choices)
        return Prompt(self.wants, "One question.", "", choices, private=self.text, reminder=False)


def offer(text: str, *then: Said) -> Question:
    return Question(text, Wants.YES_OR_NO, {Yes(): then, No(): ()})


def missed_card(total: int, *then: Said) -> Question:
    return offer(f"Did I miss a card, making it {figure(total)}?", *then)


def overruling(said: Said) -> Question:
    """The table can see the cards and the referee cannot, so the table has the last word."""
    return offer("Take it anyway?", Said(Trust()), said)


@dataclass(eq=False)
class Refusal(Exception):
    """The reason why nothing changed. With dealt cards only its speaker hears it, unless it is `public`."""

    reason: str
    public: bool = False
    way_on: str = ""
    """What someone with real cards can do instead. With dealt cards they are told which of theirs go."""
    offer: Question | None = None
    must_insist: bool = False
    """The offer is made only when the same thing is refused twice running."""

    def __str__(self) -> str:
        return self.reason


class Ask(Exception):
    """The line makes sense, but one more fact is needed."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class Ahead(Exception):
    """A call that comes just before the move that it belongs to."""

    def __init__(self, text: str, call: Said) -> None:
        super().__init__(text)
        self.call = call


class Echo(Exception):
    """The line only agrees with what the table already knows."""
