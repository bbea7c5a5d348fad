"""One way of putting a sound to Whisper, and what comes back."""

from dataclasses import dataclass

Transcripts = list[tuple[str, float]]
"""Texts with their log probabilities, likeliest first."""


@dataclass(frozen=True)
class Hearing:
    prompt: str
    """What Whisper takes to have been said just before. It sets the subject and the spelling."""
    peak: float = 0.5
    lead_in: float = 0
    seconds: float = 10
    """The length that the sound is padded to. Whisper's own 30 takes five times as long."""
