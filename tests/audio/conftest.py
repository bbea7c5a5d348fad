import os

import pytest

from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Speaker


@pytest.fixture
def room(sound):
    with sound.record() as recording:
        yield recording


@pytest.fixture
def new_speaker(monkeypatch):
    """Makes started speakers, fast and with no screen reader unless asked. With no rig they are mute."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.delenv("ACCESSIBLE_CARDS_SOUNDS", raising=False)
    made = []

    def new(on_change=lambda: None, **options):
        if "rig-" in os.environ.get("PULSE_SERVER", ""):
            monkeypatch.setenv("SDL_AUDIODRIVER", "pulseaudio")
        made.append(Speaker(SpeechOptions(**{"rate": 350, "use_screen_reader": False} | options), on_change))
        assert made[-1].wait(30)
        return made[-1]

    yield new
    for speaker in made:
        speaker.close()
