"""What voice input is told about the game's own speech. Times are those of time.monotonic()."""

from collections.abc import Callable, Sequence
from typing import Protocol


class Played(Protocol):
    """A clip that was sent to the room's speaker. Two are equal only if they are the same playing."""

    samples: bytes
    """Mono, 16 bits each, in this machine's byte order. Empty for a cue, which lasts until `hushed`."""
    rate: int
    gain: float
    began: float
    hushed: float
    """When it was cut short, or infinity."""


LatelyPlayed = Callable[[], Sequence[Played] | None]
"""The latest few clips, or None while the game speaks by some way that gives no samples."""
