"""What goes to a table, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Request


class Source(Enum):
    TYPED = auto()
    KEY = auto()
    VOICE = auto()
    OWN_DEVICE = auto()
    """Whatever does not change the game is answered to its seat alone."""


@dataclass(frozen=True)
class Message:
    text: str
    seat: int | None = None
    """None from a keyboard or microphone that everyone shares. Then the line may name its speaker."""
    source: Source = Source.TYPED
    step: int | None = None
    """The step that its sender last saw. A move made on a view that has since changed is refused."""
    after_a_gap: bool = False
    """The microphone has been shut since the last move, so a call may have been missed."""


@dataclass(frozen=True)
class Reply:
    said: Sequence[Announcement] = ()
    ok: bool = True
    moved: bool = False
    prompt: Sequence[Announcement] = ()
    """Added by the room, once the game is waiting for a person again."""
    request: Request | None = None
    heard: str = ""
    asked_by: int | None = None
    """The person whose hand was asked about."""
    took_back: bool = False
    idle: bool = False
    """An echo, or a yes or no with no question: overheard by a microphone, it deserves no answer."""
