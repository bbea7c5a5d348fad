"""SpeechRecognition as the seam: its classes and ours fit together, and its online recognisers are out of reach."""

import re

import numpy as np
import pytest
import soundfile
import soxr
from speech_recognition import AudioData, AudioFile, Recognizer

from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.events import Sure, VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.pipeline import Recogniser
from accessible_cards.voice.recordings import Recording, Recordings
from accessible_cards.voice.sound import RATE
from tests.support.program import ROOT
from tests.support.speech_clips import quiet, recorded


def test_none_of_the_librarys_recognisers_is_inherited():
    theirs = [name for name in dir(Recognizer) if name.startswith("recognize_")]
    assert "recognize_google" in theirs
    for ours in (Recogniser(VoiceOptions(), print), Recordings(VoiceOptions(), print)):
        assert isinstance(ours, Recognizer)
        assert {getattr(ours, name) for name in theirs} == {None}


def test_the_product_names_no_recogniser_but_its_own():
    source = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "accessible_cards").rglob("*.py"))
    assert set(re.findall(r"recognize_\w+|\bRecognizer[(.]|\brecognizers\b", source)) == {"recognize_command"}


def test_the_stock_recognizer_listens_to_a_recording_and_ours_says_what_it_heard(recordings, clip, tmp_path):
    sound = np.concatenate([clip("nine").samples(), quiet(1.5), clip("queen of hearts").samples()])
    soundfile.write(tmp_path / "two.ogg", np.outer(soxr.resample(sound, RATE, 44100), [1, 1]), 44100)
    with Recording(tmp_path / "two.ogg") as source:
        phrases = [Recognizer().listen(source) for _ in range(2)]
    heard = [recordings.recognize_command(audio, every_games_vocabulary()).heard for audio in phrases]
    assert heard == [Sure("nine"), Sure("queen of hearts")]


def test_the_stock_recognizer_records_a_recording_as_it_does_its_own_kind_of_file(tmp_path):
    soundfile.write(path := str(tmp_path / "hiss.wav"), quiet(1.01) * 100, 22050)
    with Recording(path) as ours, AudioFile(path) as theirs:
        assert Recognizer().record(ours).get_wav_data() == Recognizer().record(theirs).get_wav_data()


@pytest.mark.parametrize(("rate", "width"), [(8000, "PCM_U8"), (48000, "PCM_24")])
def test_a_stock_source_is_heard_at_any_rate_and_width(recordings, clip, tmp_path, rate, width):
    speech = soxr.resample(clip("seven of hearts").samples(), RATE, rate)
    soundfile.write(path := str(tmp_path / "call.wav"), speech, rate, width)
    assert list(recordings.hear(AudioFile(path), every_games_vocabulary)) == [Sure("seven of hearts")]


def test_every_utterance_reaches_the_recogniser_as_audio_data(recordings, clip, monkeypatch):
    given, recognize = [], recordings.recognize_command
    monkeypatch.setattr(recordings, "recognize_command", lambda *both: given.append(both[0]) or recognize(*both))
    assert list(recordings.hear(recorded(clip("nine").samples()), every_games_vocabulary)) == [Sure("nine")]
    assert {isinstance(audio, AudioData) for audio in given} == {True}


def test_a_recording_that_is_damaged_part_of_the_way_is_named(tmp_path):
    soundfile.write(path := tmp_path / "torn.flac", quiet(5) * 300, RATE)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(VoiceError, match=r"torn\.flac is damaged"), Recording(path) as source:
        Recognizer().record(source)
