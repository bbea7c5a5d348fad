"""The listener with a real sound server, microphone, detector and model."""

import math
import queue
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
import speech_recognition

from accessible_cards.audio.options import SpeechOptions
from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.capture.microphone import Microphone, microphone_names
from accessible_cards.voice.check import TalkingOver, Verdict, check_microphone, check_talking_over
from accessible_cards.voice.events import Listening, Notice, Sure, TalkedOver
from accessible_cards.voice.listener import Listener
from accessible_cards.voice.microphone_loop import SLOW, SLOW_SECONDS
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.pipeline import Recogniser
from benchmarks.listening_over_speech import WELCOME, taken_over_speech
from tests.support.rig import SoundServer, wait_until, why_unavailable
from tests.support.voice_processes import worker_processes

pytestmark = pytest.mark.slow

ON, OFF = Listening(True), Listening(False)


class Table:
    """Stands for the game: it has a listener, and keeps what that says."""

    def __init__(self, sound, clip, options):
        self._sound, self._clip = sound, clip
        self._events = queue.Queue()
        self.audible_until = 0
        self.listener = Listener(options, self._events.put, every_games_vocabulary, lambda: self.audible_until)

    def say(self, words, wait=True):
        return self._sound.play_into_mic(self._clip(words).path, wait)

    def next(self):
        return self._events.get(timeout=60)

    def next_notice(self):
        notice = self.next()
        assert isinstance(notice, Notice)
        assert notice.vital
        return notice.text


@pytest.fixture(autouse=True)
def _never_slow(monkeypatch):
    """A busy computer must not add news to what these tests expect."""
    monkeypatch.setattr("accessible_cards.voice.microphone_loop.SLOW_SECONDS", math.inf)


@pytest.fixture
def table(sound, clip, model):
    tables = []

    def start(**options):
        tables.append(Table(sound, clip, VoiceOptions(**options)))
        tables[-1].listener.start()
        return tables[-1]

    yield start
    for each in tables:
        each.listener.close()
    assert worker_processes() == []
    assert [thread.name for thread in threading.enumerate() if thread.name.startswith("voice")] == []


def test_it_hears_commands_only_while_it_is_on(table):
    game = table()
    assert game.next() == ON
    game.say("seven")
    assert game.next() == Sure("seven")
    game.listener.stop()
    assert game.next() == OFF
    assert worker_processes("capture") == []
    game.say("nine")
    game.listener.start()
    assert game.next() == ON
    game.say("queen")
    assert game.next() == Sure("queen")


@pytest.mark.parametrize(("headphones", "first"), [(False, "queen"), (True, "seven")])
def test_nothing_is_heard_while_the_game_speaks_except_with_headphones(table, headphones, first):
    game = table(headphones=headphones)
    assert game.next() == ON
    game.audible_until = math.inf
    game.say("seven")
    game.audible_until = time.monotonic()
    game.say("queen")
    assert game.next() == Sure(first)


def test_a_player_who_did_not_wait_is_asked_again(table, sound):
    game = table()
    assert game.next() == ON
    game.audible_until = math.inf
    with sound.record("mic") as microphone:
        player = game.say("seven of diamonds", wait=False)
        game.audible_until = microphone.wait_for_sound() + 0.3
        player.wait()
    assert game.next() == TalkedOver()


def test_a_push_takes_one_utterance(table):
    game = table(mode="push-to-talk")
    for words in ("seven", "queen"):
        game.listener.push_to_talk()
        assert game.next() == ON
        game.say(words)
        assert [game.next(), game.next()] == [Sure(words), OFF]
        game.say("nine")


def test_unplugging_is_announced_and_plugging_in_again_works(table, sound):
    game = table()
    assert game.next() == ON
    sound.unplug("mic")
    assert "unplugged" in game.next_notice()
    assert game.next() == OFF
    sound.replug("mic")
    assert "working" in game.next_notice()
    assert game.next() == ON
    game.say("seven")
    assert game.next() == Sure("seven")


@pytest.mark.parametrize("driver", ["pulseaudio", "pulseaudio,alsa"])
def test_a_sound_server_that_is_killed_is_named_and_used_again_when_it_is_back(table, sound, monkeypatch, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    game = table()
    assert game.next() == ON
    sound.kill()
    assert "because the computer's sound system has stopped" in game.next_notice()
    assert game.next() == OFF
    sound.start()
    assert "working" in game.next_notice()
    assert game.next() == ON
    game.say("seven")
    assert game.next() == Sure("seven")


def test_unplugging_headphones_does_not_disturb_the_microphone(table, sound):
    game = table()
    assert game.next() == ON
    sound.unplug("headphones")
    game.say("seven")
    assert game.next() == Sure("seven")


def test_a_recogniser_that_is_stopped_is_told_of_before_it_is_given_up(table, monkeypatch):
    monkeypatch.setattr("accessible_cards.voice.whisper.transcriber._TIMEOUT", 600)
    game = table()
    assert game.next() == ON
    (recogniser,) = worker_processes("whisper")
    recogniser.suspend()
    monkeypatch.setattr("accessible_cards.voice.microphone_loop.SLOW_SECONDS", SLOW_SECONDS)
    game.say("nine")
    assert game.next() == Notice(SLOW)
    recogniser.resume()
    assert game.next() == Sure("nine")


@pytest.mark.parametrize(
    ("part", "words"), [("silero", "detector has stopped."), ("capture", "microphone has stopped.")]
)
def test_any_other_process_that_is_stopped_is_told_of_and_replaced(table, part, words):
    game = table()
    assert game.next() == ON
    worker_processes(part)[0].suspend()
    game.say("nine")
    assert game.next_notice().endswith(words)
    assert game.next() == OFF
    assert "working" in game.next_notice()
    assert game.next() == ON


def test_it_waits_for_a_microphone_that_is_not_there_yet(table, sound):
    sound.unplug("mic")
    game = table(microphone=" MIC")
    assert "can't find a microphone" in game.next_notice()
    sound.replug("mic")
    assert "working" in game.next_notice()
    assert game.next() == ON


def test_an_unknown_microphone_gets_the_choices(table):
    assert microphone_names() == ["mic"]
    assert (
        "called webcam. Plug it in, or choose another in the settings: mic." in table(microphone="webcam").next_notice()
    )


def test_a_crash_of_the_recogniser_is_survived(table):
    game = table()
    assert game.next() == ON
    worker_processes("whisper")[0].kill()
    game.say("nine")
    assert "restarted" in game.next_notice()
    game.say("seven")
    assert game.next() == Sure("seven")


def test_a_crash_of_the_detector_is_survived_and_logged(table, cards_home):
    game = table()
    assert game.next() == ON
    worker_processes("silero")[0].kill()
    game.say("nine")
    assert "detector has stopped" in game.next_notice()
    assert game.next() == OFF
    assert "working" in game.next_notice()
    assert game.next() == ON
    assert "Silero ended" in (cards_home / "errors.log").read_text()


@pytest.mark.parametrize("step", ["cut", "warm_up"])
def test_a_fault_in_either_thread_is_told_and_logged(table, monkeypatch, cards_home, step):
    monkeypatch.setattr(f"accessible_cards.voice.pipeline.Recogniser.{step}", lambda *_, **__: 1 / 0)
    game = table()
    while isinstance(event := game.next(), Listening):
        pass
    assert event.vital and event.final
    assert event.text.startswith("Voice input has stopped. The details are in errors.log")
    assert "ZeroDivisionError" in (cards_home / "errors.log").read_text()


def test_the_listener_is_cheap_to_import():
    script = "import sys, accessible_cards.voice.listener; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "pygame", "speech_recognition", "onnxruntime"} & set(modules.stdout.split())


def test_a_missing_model_is_reported_and_starting_tries_again(table, tmp_path, model):
    game = table(model_folder=str(tmp_path / "model"))
    assert "no speech model" in game.next_notice()
    assert wait_until(lambda: not worker_processes())
    (tmp_path / "model").symlink_to(model)
    game.listener.start()
    assert game.next() == ON


@pytest.mark.real_time
def test_the_games_own_speech_and_sounds_make_no_command(model, clip, monkeypatch):
    from accessible_cards.announcements import Cue, Sound
    from accessible_cards.audio.speaker import Speaker

    if reason := why_unavailable(display=False):
        pytest.skip(reason)
    events = queue.Queue()
    with SoundServer(loopback=True) as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        with (
            closing(Speaker(SpeechOptions())) as speaker,
            closing(Listener(VoiceOptions(), events.put, every_games_vocabulary, speaker.audible_until)) as listener,
        ):
            listener.start()
            assert events.get(timeout=60) == ON
            for text, cue in zip(("Seven.", "Queen of hearts.", "Twenty-three. Go."), Sound, strict=False):
                speaker.say(text)
                assert speaker.wait(30)
                speaker.play(Cue(cue))
                time.sleep(0.8)
            room.play_into_mic(clip("nine").path)
            assert events.get(timeout=60) == Sure("nine")


@pytest.mark.real_time
def test_a_card_is_taken_over_the_games_voice_and_the_check_says_that_it_can_be(model, clip, monkeypatch):
    from accessible_cards.audio.speaker import Speaker

    if reason := why_unavailable(display=False):
        pytest.skip(reason)
    with SoundServer(loopback=True) as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        results, _ = taken_over_speech(room, ["king", "five of hearts", "queen"])
        assert all(lines in ([], [call]) for call, lines in results)
        assert any(lines for _, lines in results)
        with closing(Speaker(SpeechOptions(microphone_on=True))) as speaker:

            def speak():
                speaker.say(WELCOME)
                speaker.wait(30)

            assert check_talking_over(VoiceOptions(), speak, speaker.lately_played) is TalkingOver.WORKS


def test_the_check_blames_no_echo_on_a_microphone_that_has_gone(sound):
    sound.unplug("mic")
    assert check_talking_over(VoiceOptions(), lambda: None, lambda: ()) is TalkingOver.NO_MICROPHONE


def test_the_check_blames_no_noise_for_a_recogniser_that_fails(sound, clip, model, monkeypatch, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise MemoryError")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("accessible_cards.voice.check.level_verdict", lambda samples: Verdict.FINE)
    result = check_microphone(VoiceOptions(), every_games_vocabulary(), lambda: None, print, 0.1)
    assert result.verdict is Verdict.NO_RECOGNISER
    assert "because there is not enough memory. Close some other programs." in result.sentence


def test_with_no_echo_the_check_says_to_wait(sound):
    assert check_talking_over(VoiceOptions(), lambda: None, lambda: ()) is TalkingOver.NO_ECHO


def test_speech_recognition_can_listen_to_the_microphone_and_record_it(sound, clip, model):
    with Microphone() as source:
        player = sound.play_into_mic(clip("seven").path, wait=False)
        audio = speech_recognition.Recognizer().listen(source, timeout=20)
        second = speech_recognition.Recognizer().record(source, duration=1)
    player.wait()
    assert len(second.frame_data) / second.sample_width == pytest.approx(second.sample_rate, rel=0.05)
    with Recogniser(VoiceOptions(), print) as ours:
        assert ours.recognize_command(audio, every_games_vocabulary()).heard == Sure("seven")


def test_check_hears_a_command_then_silence_then_no_microphone(sound, clip, model):
    def checked(prompt=lambda: None, seconds=0.5):
        return check_microphone(VoiceOptions(), every_games_vocabulary(), prompt, print, seconds)

    players = []
    fine = checked(lambda: players.append(sound.play_into_mic(clip("seven").path, wait=False)), 2.5)
    players[0].wait()
    assert (fine.verdict, fine.heard) == (Verdict.FINE, Sure("seven"))
    assert checked().verdict is Verdict.SILENT
    sound.unplug("mic")
    assert checked().verdict is Verdict.NO_MICROPHONE
