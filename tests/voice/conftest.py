import pytest

from accessible_cards.system.worker import Worker
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recordings
from accessible_cards.voice.whisper.model import PREPARER, ready_model
from tests.support.speech_clips import CLEAR_VOICE, can_speak, made_clip


@pytest.fixture(scope="session")
def model():
    """The real model's folder. It is downloaded the first time, as for a player."""
    try:
        return ready_model(VoiceOptions(), Worker(PREPARER), lambda notice: None)
    except VoiceError as error:
        pytest.skip(f"no speech model: {error}")


@pytest.fixture(scope="session")
def clip():
    if not can_speak(CLEAR_VOICE):
        pytest.skip("test speech needs flite")
    return made_clip


@pytest.fixture(scope="module")
def recordings(model):
    with Recordings(VoiceOptions(), lambda notice: None) as loaded:
        yield loaded
