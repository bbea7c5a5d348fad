"""One thing to be said."""

from dataclasses import dataclass

from accessible_cards.announcements import Cue, Urgency


@dataclass(frozen=True)
class Utterance:
    text: str
    """Empty text with a cue is just the cue, in its place in the queue."""
    cue: Cue | None = None
    private: bool = False
    braille: str | None = None
    """None means the same as `text`; empty leaves the braille display as it is."""
    urgency: Urgency = Urgency.NORMAL
