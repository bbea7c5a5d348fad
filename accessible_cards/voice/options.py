"""How the player wants to be listened to."""

from dataclasses import dataclass

ALWAYS = "always"
WAKE_WORD = "wake-word"
PUSH_TO_TALK = "push-to-talk"


@dataclass(frozen=True)
class VoiceOptions:
    mode: str = ALWAYS
    wake_word: str = "dealer"
    microphone: str = ""
    """Any part of a microphone's name. Empty for the system's usual one."""
    model_folder: str = ""
    """A folder that holds Whisper as its publisher ships it. Empty to have it downloaded."""
    headphones: bool = False
    """The microphone cannot hear the game, so players may speak over it."""
    extra_pause: float = 0
    """Seconds added to every wait for the end of a command."""
