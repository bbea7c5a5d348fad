from dataclasses import replace

import numpy as np
import pytest
import soundfile
import soxr

from accessible_cards.games import every_games_vocabulary
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.controls import word_list
from accessible_cards.voice import recordings as module
from accessible_cards.voice.events import Sure, VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recording, hear_recording
from accessible_cards.voice.sound import RATE
from tests.support.speech_clips import game_of_99, quiet, recorded
from tests.support.voice_processes import worker_processes


def one_after_another(clip, *phrases):
    return np.concatenate([part for words in phrases for part in (clip(words).samples(), quiet(0.5))])


@pytest.mark.parametrize(
    ("name", "rate", "width", "channels"),
    [
        ("phone.wav", 8000, "PCM_U8", [1]),
        ("Zoë's turn.WAV", 44100, "PCM_24", [1, 1]),
        ("right only.wav", 48000, "FLOAT", [0, 1]),
        ("faint.flac", 22050, "PCM_16", [0.02]),
        ("mac.aiff", 96000, "PCM_32", [1]),
    ],
)
def test_any_usual_recording_is_heard(recordings, clip, tmp_path, name, rate, width, channels):
    speech = soxr.resample(clip("seven of hearts").samples(), RATE, rate)
    soundfile.write(tmp_path / name, np.outer(speech, channels), rate, width)
    assert list(recordings.hear(Recording(tmp_path / name), every_games_vocabulary)) == [Sure("seven of hearts")]


def test_commands_are_picked_out_of_talk(recordings, clip):
    sound = one_after_another(clip, "nine", "I had seven of those biscuits", "twenty-three", "three kings")
    heard = list(recordings.hear(recorded(sound), every_games_vocabulary))
    assert heard == [Sure("nine"), Sure("twenty-three"), Sure("three kings")]


def test_the_vocabulary_is_asked_for_after_each_command_is_taken(recordings, clip):
    in_force = [every_games_vocabulary()]
    heard = recordings.hear(recorded(one_after_another(clip, "nine", "nine")), lambda: in_force[-1])
    assert next(heard) == Sure("nine")
    in_force.append(Vocabulary(lambda text: None))
    assert list(heard) == []


def test_a_recording_that_stops_on_the_word_is_heard(recordings, clip):
    sound = clip("queen").samples()[int(0.3 * RATE) : -int(0.3 * RATE)]
    assert list(recordings.hear(recorded(sound), every_games_vocabulary)) == [Sure("queen")]


@pytest.mark.parametrize("sound", [np.zeros(0), np.zeros(RATE), quiet(2) * 300, np.full(RATE, np.nan)])
def test_no_speech_is_no_command(recordings, tmp_path, sound):
    soundfile.write(tmp_path / "nothing.wav", sound, RATE, "FLOAT")
    assert list(recordings.hear(Recording(tmp_path / "nothing.wav"), every_games_vocabulary)) == []


def test_a_crash_of_the_recogniser_loses_nothing(recordings, clip):
    heard = recordings.hear(recorded(one_after_another(clip, "nine", "queen")), every_games_vocabulary)
    assert next(heard) == Sure("nine")
    worker_processes("whisper")[0].kill()
    assert list(heard) == [Sure("queen")]


def test_the_wake_word_is_needed_in_a_recording_too(model, clip, tmp_path):
    sound = one_after_another(clip, "nine", "dealer seven", "dealer", "queen", "four")
    soundfile.write(tmp_path / "game.wav", sound, RATE)
    heard = hear_recording(tmp_path / "game.wav", every_games_vocabulary, VoiceOptions("wake-word"), print)
    assert list(heard) == [Sure("seven"), Sure("queen")]


def refusal(path):
    with pytest.raises(VoiceError) as raised:
        list(hear_recording(path, every_games_vocabulary, VoiceOptions(), print))
    assert path.name in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize("name", ["list.wav", "list.raw", "list.au"])
@pytest.mark.parametrize("content", [b"", b"milk, eggs\n" * 50, b"RIFF\x24\0\0\0WAVEfmt "])
def test_a_file_that_is_not_audio_is_named_as_such(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert "is not an audio file" in refusal(tmp_path / name)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    assert "There is no file" in refusal(tmp_path / "gone.wav")
    assert "can't read" in refusal(tmp_path)


def test_a_recording_that_is_too_long_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOURS", 0.0001)
    soundfile.write(tmp_path / "long.wav", quiet(1), RATE)
    assert "too long" in refusal(tmp_path / "long.wav")


@pytest.mark.parametrize("hiss", [1, 30])
def test_a_soft_word_after_a_long_stillness_is_heard(recordings, clip, hiss):
    sound = np.pad(clip("six").samples() / 4, (5 * RATE, 0))
    sound += quiet(len(sound) / RATE) * hiss
    assert list(recordings.hear(recorded(sound), every_games_vocabulary)) == [Sure("six")]


def with_a_gap(clip, first, seconds, second):
    """A made clip has 0.3 s of quiet at either end."""
    edge = int(0.3 * RATE)
    return np.concatenate([clip(first).samples()[:-edge], quiet(seconds), clip(second).samples()[edge:]])


@pytest.mark.parametrize(
    ("first", "seconds", "second", "lines"),
    [
        ("twenty", 0.8, "three", ["twenty-three"]),
        ("twenty", 1.5, "three", ["twenty", "three"]),
        ("queen", 0.55, "of hearts", ["queen of hearts"]),
        ("queen", 0.55, "put the kettle on", ["queen"]),
        ("queen", 0.55, "stop listening", ["queen", "stop listening"]),
    ],
)
def test_a_call_may_go_on_after_a_pause(recordings, clip, first, seconds, second, lines):
    words = replace(every_games_vocabulary(), unfinished=lambda text: normalise(text) == normalise("twenty"))
    heard = recordings.hear(recorded(with_a_gap(clip, first, seconds, second)), lambda: words)
    assert list(heard) == [Sure(line) for line in lines]


def test_a_slow_speaker_can_have_a_longer_pause(model, clip):
    with module.Recordings(VoiceOptions(extra_pause=1), print) as patient:
        heard = patient.hear(recorded(with_a_gap(clip, "queen", 1.2, "of hearts")), every_games_vocabulary)
        assert list(heard) == [Sure("queen of hearts")]


@pytest.mark.parametrize("words", ["no trumps", "open misere", "screen curtain"])
def test_words_that_it_was_never_taught_are_heard(recordings, clip, words):
    menu = word_list(("no trumps", "open misere", "screen curtain", "solo"))
    assert list(recordings.hear(recorded(clip(words).samples()), lambda: menu)) == [Sure(words)]


@pytest.mark.parametrize(("words", "line"), [("Priya loses a life", "Priya loses a life"), ("Tom seven", "Tom: seven")])
def test_players_names_are_heard(recordings, clip, words, line):
    assert list(recordings.hear(recorded(clip(words).samples()), game_of_99().vocabulary)) == [Sure(line)]
