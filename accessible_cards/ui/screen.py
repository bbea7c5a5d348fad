"""One place that a player can be: a menu, a game, a line being typed. Keys, lines and voice all reach it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from accessible_cards.announcements import Announcement
from accessible_cards.english import number_words
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.scene import CurtainScene, EntryScene, MenuScene, TableScene

if TYPE_CHECKING:
    from accessible_cards.ui.app import App

Body = TableScene | MenuScene | EntryScene | CurtainScene
EVERYWHERE = ("help", "repeat", "faster", "slower", "stop listening", "quit", "yes", "no")


class Screen(ABC):
    takes_text = False
    """Keys are letters here, not actions."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def arrive(self) -> None:
        """Say where the player is: on opening, and on coming back."""

    @abstractmethod
    def key(self, key: str, action: str) -> bool:
        """False leaves the key to do what it does everywhere."""

    @abstractmethod
    def line(self, text: str, *, spoken: bool) -> None: ...

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def body(self) -> Body: ...

    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @property
    def asks_yes_or_no(self) -> bool:
        return False

    def repeat(self) -> None:
        self.arrive()

    def may_hear(self, announcement: Announcement) -> bool:
        return announcement.audience is None

    def type_text(self, text: str) -> None:  # noqa: B027
        """Characters from the keyboard, where `takes_text`."""

    def click(self, kind: str, index: int) -> None:  # noqa: B027
        """A click on a card, an item or a button."""

    def tick(self, now: float) -> float | None:
        """Do whatever has fallen due, and give the seconds until something else will."""
        return None

    def start_afresh(self) -> None:  # noqa: B027
        """Forget where the player was."""

    def leave(self) -> None:  # noqa: B027
        """The screen is closing for good."""


def spelling(text: str) -> str:
    """The form in which menu words are compared: no case, spacing, punctuation or please."""
    return (
        normalise(text[:200].replace(".5", " point 5"))
        .removeprefix("please ")
        .removesuffix(" please ")
        .replace(" ", "")
    )


def spellings(words: Iterable[str]) -> dict[str, str]:
    return {spelling(word): word for word in words}


def word_list(words: Iterable[str], also: Mapping[str, str] | None = None) -> Vocabulary:
    """A vocabulary of just these words, and those that work everywhere."""
    own = tuple(words)
    known = dict(also or {}) | spellings((*EVERYWHERE, *own))
    likely = tuple(re.sub(r"\d{1,3}", lambda digits: number_words(int(digits[0])), word.lower()) for word in own)
    return Vocabulary(lambda text: known.get(spelling(text)), (*likely, *EVERYWHERE), likely)
