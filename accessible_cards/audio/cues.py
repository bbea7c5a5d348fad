"""The sound cues: where their files are, what they mean, and how seat and height change them."""

import math
import os
from pathlib import Path

from accessible_cards.announcements import Cue, Sound

MEANINGS = {
    Sound.DEAL: "Cards are being dealt.",
    Sound.LAY: "A card is laid. You hear it from that player's side of the table.",
    Sound.SHUFFLE: "The pack is being shuffled.",
    Sound.PICK_UP: "Someone picks up.",
    Sound.YOUR_TURN: "It is your turn.",
    Sound.REFUSAL: "That can't be done, and nothing has changed.",
    Sound.LIFE_LOST: "Someone loses a life.",
    Sound.PEG: "Points are pegged.",
    Sound.WIN: "The game is won.",
    Sound.TOTAL: "The total. The higher the note, the nearer it is to the limit.",
    Sound.PLAYABLE: "This card can be laid.",
    Sound.MARK: "A card is marked.",
    Sound.CALL: "Someone makes a call.",
    Sound.LISTENING_ON: "The microphone has started listening.",
    Sound.LISTENING_OFF: "The microphone has stopped listening.",
}

_OCTAVES_OF_HEIGHT = 1.5
# Short of hard left and right, so that someone with one ear or one earphone misses nothing.
_WIDEST_PAN = 0.75


def cues_wanted() -> bool:
    setting = os.environ.get("ACCESSIBLE_CARDS_SOUNDS", "").strip().lower()
    return setting not in ("off", "0", "no", "false")


def path_of(sound: Sound) -> Path:
    """Inside the package when installed from a wheel, and at the top of a checkout."""
    here = Path(__file__).resolve().parent
    folder = here / "sounds" if (here / "sounds").is_dir() else here.parents[1] / "sounds"
    return folder / f"{sound}.wav"


def speed_of(cue: Cue) -> float:
    """How much faster than its file a cue is played, which raises its pitch."""
    return math.pow(2, _OCTAVES_OF_HEIGHT * min(max(cue.height, 0), 1)) if cue.sound is Sound.TOTAL else 1


def balance_of(cue: Cue) -> tuple[float, float]:
    """Left and right gain, equally loud from every seat."""
    angle = (1 + _WIDEST_PAN * min(max(cue.pan, -1), 1)) * math.pi / 4
    return math.cos(angle), math.sin(angle)
