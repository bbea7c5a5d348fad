"""Keeps Whisper loaded. Answers each (samples, hearing) with transcripts."""

import sys
from pathlib import Path

from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.whisper import Whisper
from accessible_cards.voice.workers import Parent


def main(model: str, threads: str) -> None:
    parent = Parent()
    try:
        whisper = Whisper(Path(model), int(threads))
    except (RuntimeError, ValueError, OSError):
        parent.receive()
        parent.send(VoiceError(f"The speech model in {model} would not load. Delete that folder and try again."))
        return
    while True:
        parent.send(whisper.transcripts(*parent.receive()))


if __name__ == "__main__":
    main(*sys.argv[1:])
