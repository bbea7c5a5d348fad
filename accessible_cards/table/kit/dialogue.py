"""The ways in which a line can end other than as a move, and what the table is waiting to hear."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain

from accessible_cards.cards import Card
from accessible_cards.commands import Command, No, Said, Trust, Yes
from accessible_cards.english import figure
from accessible_cards.table.kit.offers import A_NUMBER, RANK, Kind, Offer, saying

Orders = tuple[Said, ...]
Answers = Mapping[Command, Orders]
"""For each answer to a question, the commands that it stands for."""


class Awaited(Enum):
    THE_PLAYER = auto()
    EVERYONE = auto()
    """Each acts when ready."""
    A_CALL = auto()
    """A chance to call out of turn, which a front end may close with `pass` when the time is up."""
    ANYONE = auto()
    """It is nobody's turn."""
    A_KEY = auto()
    """The table could go on by itself, but this is a good place to pause."""


@dataclass(frozen=True)
class Prompt:
    """All of it but `private` is public, so it never depends on a hand."""

    text: str
    offers: tuple[Offer, ...] = ()
    help: str = ""
    space: str = ""
    """The line that the space bar says."""
    private: str = ""
    """More, for the player in turn alone."""
    reminder: bool = True
    """`private` only reminds the player of their cards, so brief speech leaves it out."""
    for_a_learner: bool = False
    """`private` holds nothing that the player has not heard, so only a learner is told it."""
    yes_and_no: tuple[str, str] = ("", "")
    """The lines that those words stand for, where the prompt is a question but wants something else."""
    waits_for: Awaited = Awaited.THE_PLAYER
    routine: bool = False
    """It is the same after every move, so it is said only when asked for."""
    focus: Card | None = None
    """The card that the keys start on after a move, which is then not named again."""
    needs_a_menu: bool = False
    """No key gives its answers."""

    @property
    def choices(self) -> tuple[str, ...]:
        """The offers that are whole lines."""
        return tuple(each.line for each in self.offers if not each.slots)

    @property
    def wants_a_number(self) -> bool:
        return A_NUMBER in self.offers

    @property
    def names_a_card(self) -> bool:
        return any(each.slots[:1] == (RANK,) for each in self.offers)

    @property
    def with_cards(self) -> tuple[Offer, ...]:
        return tuple(each for each in self.offers if each.slot(Kind.CARDS))

    @property
    def marks_cards(self) -> bool:
        return any(each.label for each in self.with_cards)

    @property
    def is_a_chance(self) -> bool:
        return self.waits_for is Awaited.A_CALL


@dataclass(frozen=True)
class Question:
    """Asked between moves, and dropped if play goes on."""

    text: str
    answers: Answers = field(default_factory=dict)
    seat: int | None = None
    """Whose move it is about. Nobody else can answer it under their own name."""
    private: bool = False
    so_far: Command | None = None
    """What has been said of a move that may not be over."""
    or_else: tuple[Offer, ...] = ()
    reads: Callable[[Said], Orders | None] = lambda said: None
    """For answers that are too many to list. It may raise the next question."""
    needs_a_menu: bool = False

    def orders_for(self, replies: Sequence[Said]) -> Orders | None:
        listed = (self.answers[each.command] for each in replies if each.command in self.answers)
        return next((each for each in chain(listed, map(self.reads, replies)) if each is not None), None)

    def prompt(self, names: Sequence[str]) -> Prompt:
        offers = (*saying(*(each.words(names) for each in self.answers)), *self.or_else)
        if not self.private:
            return Prompt(self.text, offers, needs_a_menu=self.needs_a_menu)
        return Prompt("One question.", offers, private=self.text, reminder=False, needs_a_menu=self.needs_a_menu)


def offer(text: str, *then: Said) -> Question:
    return Question(text, {Yes(): then, No(): ()})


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


class OutOfTurn(Refusal):
    """With real cards, this is how a missed call comes to light."""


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
