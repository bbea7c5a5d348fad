"""What a table gives back for each line."""

from collections.abc import Sequence
from dataclasses import dataclass

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Request


@dataclass(frozen=True)
class Reply:
    said: Sequence[Announcement] = ()
    ok: bool = True
    moved: bool = False
    """The game changed, so there may be computer moves to make and a player to prompt."""
    request: Request | None = None
    heard: str = ""
    asked_by: int | None = None
    """The person who asked about their own hand, and so is ready to hear it."""
    idle: bool = False
    """An echo, or a yes or no with no question: overheard by a microphone, it deserves no answer."""
