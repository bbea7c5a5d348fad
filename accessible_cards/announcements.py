"""The one stream that every output reads, so that nothing is only seen or only heard."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Sound(StrEnum):
    DEAL = "deal"
    LAY = "lay"
    SHUFFLE = "shuffle"
    PICK_UP = "pick-up"
    YOUR_TURN = "your-turn"
    REFUSAL = "refusal"
    LIFE_LOST = "life-lost"
    PEG = "peg"
    WIN = "win"
    TOTAL = "total"
    PLAYABLE = "playable"
    MARK = "mark"
    CALL = "call"
    LISTENING_ON = "listening-on"
    LISTENING_OFF = "listening-off"


@dataclass(frozen=True)
class Cue:
    sound: Sound
    pan: float = 0.0
    """The seat's place, from -1 (left) to 1 (right)."""
    height: float = 0.0
    """For `Sound.TOTAL`, how near the total is to its limit, from 0 to 1. The pitch climbs with it."""


class Urgency(IntEnum):
    PASSING = 0
    """Stale as soon as anything else happens: a menu item, whose turn it is."""
    NORMAL = 1
    VITAL = 2
    """Must be heard, even if a key cuts it off: a life lost, a fault, the winner."""


@dataclass(frozen=True)
class Announcement:
    text: str
    short: str | None = None
    """The brief form. None means the same as `text`; empty means that it can go unsaid."""
    cue: Cue | None = None
    audience: int | None = None
    """The one seat that may hear it, or None for everyone."""
    urgency: Urgency = Urgency.NORMAL
    lesson: str = ""
    """What a learner is told as well, at the teaching level of detail."""
    cover: str = ""
    """What can be said in its place where others would overhear it."""

    @property
    def brief(self) -> str:
        return self.text if self.short is None else self.short
