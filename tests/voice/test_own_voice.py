"""Talking over the game, in a simulated room. Any loud enough frame counts as speech, which is the worst case."""

import numpy as np
import pytest

from accessible_cards.audio.device import Played
from accessible_cards.voice.capture.utterances import EchoGate, Ended, Paused
from accessible_cards.voice.echo.alignment import delayed, find
from accessible_cards.voice.echo.own_voice import OwnVoice
from accessible_cards.voice.events import HearsOverSpeech
from accessible_cards.voice.sound import RATE, decibels, from_pcm
from tests.support.echo_room import EchoRoom
from tests.support.speech_clips import quiet, trimmed

WELCOME = (
    "Welcome to the card table",
    "Ann deals, and Tom goes first",
    "Say each card as you lay it",
    "Ready when you are",
)
CALLS = ("Seven", "Twenty-three", "Queen of hearts", "Ninety-nine", "Tom")


@pytest.fixture
def says(clip):
    def say(room, *sentences, pause=0.2):
        for words in sentences:
            room.game_says(trimmed(clip(words, "flite:slt").samples()), pause)

    return say


def overheard(room):
    """The utterances that get through, and what was said of the cancellation."""
    events, utterances, gate = [], [], EchoGate()
    own_voice = OwnVoice(False, room.audible_until, room.played_by_now, events.append)
    for samples, time in room.frames():
        for frame in own_voice.remove(samples, time):
            speech = decibels(frame.samples) > -50 and not frame.only_echo
            cut = gate.feed(frame.samples, float(speech), own_voice.drowns(frame))
            if isinstance(cut, Paused | Ended) and not own_voice.made(cut, frame) and isinstance(cut, Ended):
                utterances += [from_pcm(cut.utterance.frame_data)] if cut.utterance else []
    return utterances, events


def test_a_sound_is_found_to_a_fraction_of_a_sample_and_only_where_it_is(clip):
    sound, other = (trimmed(clip(words).samples()) for words in ("queen of hearts", "twenty-three"))
    recording = np.pad(delayed(sound, 0.3), (1000, RATE))
    assert find(sound, recording, 0, 4000).start == pytest.approx(1000.3, abs=0.02)
    assert not find(other, recording + quiet(len(recording) / RATE), 0, 4000).clear


@pytest.mark.parametrize(("lag", "drift"), [(0.03, 0), (0.137, 1e-4), (0.5, -1e-4)])
def test_a_player_is_heard_over_the_game_once_it_has_learnt_the_room(says, clip, lag, drift):
    room, call = EchoRoom(lag, drift), trimmed(clip("king of spades").samples()) / 2
    says(room, *WELCOME * 2, *CALLS)
    room.add(call, room.now + lag + 0.3)
    says(room, WELCOME[1], *CALLS)
    (utterance,), events = overheard(room)
    assert events == [HearsOverSpeech(True)]
    start = round(find(call, utterance, 0, len(utterance)).start)
    said = utterance[start : start + len(call)]
    assert decibels(said - call[: len(said)]) < decibels(call) - 12


@pytest.mark.parametrize("known", [True, False])
def test_a_cue_makes_no_utterance_unless_it_is_not_the_games(says, clip, known):
    room, word = EchoRoom(), trimmed(clip("four").samples()) / 2
    says(room, *WELCOME * 2, *CALLS)
    room.now += 0.6
    room.add(word, room.now + room.lag)
    room.played += [Played(b"", RATE, 1.0, room.now, room.now + len(word) / RATE)] * known
    room.now += 1
    assert len(overheard(room)[0]) == (not known)


def test_through_a_speaker_that_distorts_it_stays_deaf(says):
    room = EchoRoom(distortion=12)
    says(room, *WELCOME * 2, *CALLS)
    assert overheard(room) == ([], [])


def test_its_very_first_words_are_not_obeyed_through_half_a_second_of_lag(says):
    room = EchoRoom(lag=0.5)
    says(room, *CALLS, pause=2)
    assert overheard(room)[0] == []


@pytest.mark.parametrize("learnt", [WELCOME[:1], WELCOME * 2])
@pytest.mark.parametrize(
    "change",
    [EchoRoom.move_the_speaker, lambda room: setattr(room, "gain", 1.2), lambda room: setattr(room, "lag", 0.6)],
    ids=["moved", "turned up", "lagging"],
)
def test_it_does_not_obey_itself_when_the_speaker_changes(says, learnt, change):
    room = EchoRoom()
    says(room, *learnt)
    room.now += 2
    change(room)
    says(room, *CALLS, pause=2)
    assert overheard(room)[0] == []


def test_with_no_echo_a_player_is_heard_soon_after_it_stops(says, clip):
    room = EchoRoom()
    room.gain = 0
    says(room, *WELCOME)
    room.add(trimmed(clip("king").samples()), room.now + 0.1)
    utterances, events = overheard(room)
    assert (len(utterances), events) == (1, [])
