"""Workers that die or hang, and devices that go away, are survived and reported."""

import subprocess
import sys
import time

import psutil
import pytest

from accessible_cards.announcements import Cue, Sound
from accessible_cards.audio import cues, device, renderer
from accessible_cards.audio import speaker as speaking
from accessible_cards.audio.speaker import Utterance
from tests.support.rig import wait_until


def workers(name="accessible_cards.audio.engines", parent=None):
    children = psutil.Process(parent).children(recursive=True)
    return [child for child in children if alive(child) and name in " ".join(child.cmdline())]


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def is_heard(speaker, recording, text="Seven."):
    began = time.monotonic()
    speaker.say(text)
    assert speaker.wait(30)
    return recording.wait_for_sound(began, timeout=1) is not None


@pytest.mark.parametrize("fault", ["kill", "suspend"])
def test_a_dead_or_hung_voice_is_restarted_and_nothing_is_lost(new_speaker, room, monkeypatch, fault):
    speaker = new_speaker()
    monkeypatch.setattr(renderer, "RENDER_SECONDS", 1.0)
    (engine,) = workers("Engine")
    getattr(engine, fault)()
    assert is_heard(speaker, room)
    assert speaker.take_problems() == ["The voice stopped, and has been started again."]
    assert not alive(engine)


@pytest.mark.parametrize("fault", ["kill", "suspend"])
def test_a_dead_or_hung_mixer_is_restarted(new_speaker, room, monkeypatch, fault):
    speaker = new_speaker()
    monkeypatch.setattr(device, "CALL_SECONDS", 1.0)
    (mixer,) = workers("Mixer")
    getattr(mixer, fault)()
    assert is_heard(speaker, room)
    assert not alive(mixer)


def test_prepared_speech_needs_no_engine(new_speaker, room):
    speaker = new_speaker()
    speaker.prepare(["Seven of hearts."])
    assert wait_until(lambda: all(future.done() for future in speaker._renderer._prepared))
    workers("Engine")[0].kill()
    assert is_heard(speaker, room, "Seven of hearts.")
    assert speaker.take_problems() == []


def test_the_cache_is_bounded_and_keeps_the_latest(new_speaker, monkeypatch):
    monkeypatch.setattr(renderer, "CACHE_BYTES", 100_000)
    speaker = new_speaker()
    speaker.prepare(f"Number {number}." for number in range(20))
    assert wait_until(lambda: all(future.done() for future in speaker._renderer._prepared))
    cache = speaker._renderer._cache
    assert 50_000 < sum(len(clip.samples) for clip in cache.values()) <= 100_000
    assert list(cache)[-1].piece == "Number 19."


def test_a_sound_server_that_stops_and_returns(new_speaker, sound):
    speaker = new_speaker()
    with sound.record() as room:
        speaker.say("The player on the dealer's left lays a card. " * 10)
        assert room.wait_for_sound()
    sound.stop()
    assert speaker.wait(20)
    (problem,) = speaker.take_problems()
    assert "no sound" in problem
    assert not speaker.can_speak
    speaker.say(problem)
    assert speaker.wait(20)
    assert speaker.take_problems() == []
    sound.start()
    assert wait_until(speaker.take_problems, 20) == ["The sound is back."]
    with sound.record() as room:
        assert is_heard(speaker, room)
    assert speaker.can_speak


def test_with_every_device_unplugged_it_waits_for_one(new_speaker, sound):
    for name in ("speaker", "headphones", "mic_in"):
        sound.unplug(name)
    speaker = new_speaker()
    assert "no sound" in speaker.take_problems()[0]
    sound.replug("speaker")
    assert wait_until(speaker.take_problems, 20) == ["The sound is back."]
    with sound.record() as room:
        assert is_heard(speaker, room)


def test_speech_follows_the_default_device_when_the_speaker_is_unplugged(new_speaker, sound):
    speaker = new_speaker()
    sound.unplug("speaker")
    sound.pactl("set-default-sink", "headphones")
    with sound.record("headphones") as headphones:
        assert is_heard(speaker, headphones)


def test_a_missing_voice_is_named_and_picked_up_once_mended(new_speaker, monkeypatch, tmp_path):
    broken = tmp_path / "pyttsx3.py"
    broken.write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(renderer, "RETRY_SECONDS", 0)
    speaker = new_speaker()
    assert not speaker.can_speak
    assert "voice is not working" in speaker.take_problems()[0]
    broken.unlink()
    speaker.say("Seven.")
    assert speaker.wait(30)
    assert speaker.take_problems() == ["The game's voice is working again."]


@pytest.fixture
def in_workers(monkeypatch, tmp_path):
    """Runs some code at the start of every worker."""
    monkeypatch.syspath_prepend(tmp_path)
    return (tmp_path / "sitecustomize.py").write_text


def crash(method, condition):
    return (
        f"import os, pyttsx3; real = pyttsx3.Engine.{method}\n"
        f"pyttsx3.Engine.{method} = lambda e, a, b: os._exit(1) if {condition} else real(e, a, b)"
    )


def test_a_name_that_crashes_the_engine_costs_only_the_name(new_speaker, room, in_workers):
    in_workers(crash("save_to_file", "not a.isascii()"))
    speaker = new_speaker()
    assert is_heard(speaker, room, "李明 lays a seven.")
    assert speaker.take_problems() == ["The voice could not say a name."]


def test_a_voice_that_crashes_gives_way_to_the_usual_one(new_speaker, room, in_workers):
    in_workers(crash("setProperty", "'scotland' in str(b)"))
    speaker = new_speaker(voice="scotland")
    assert is_heard(speaker, room)
    assert "That voice is not working" in speaker.take_problems()[0]
    assert is_heard(speaker, room, "Eight.")
    assert speaker.take_problems() == []


def test_a_device_that_never_finishes_does_not_hold_up_the_game(new_speaker, in_workers, monkeypatch):
    in_workers("from accessible_cards.audio.engines.mixer import Mixer; Mixer.speaking = lambda _: True")
    monkeypatch.setattr(speaking, "STALL_SECONDS", 0.1)
    speaker = new_speaker()
    speaker.say("Seven.")
    assert speaker.wait(30)
    assert speaker.take_problems() == [speaking.STALLED]


def test_a_missing_cue_file_is_reported(new_speaker, monkeypatch, tmp_path):
    monkeypatch.setattr(cues, "path_of", lambda sound: tmp_path / "gone.wav")
    device._recording_of.cache_clear()
    speaker = new_speaker()
    speaker.say(Utterance("", Cue(Sound.LAY)))
    assert speaker.wait(20)
    assert "sounds are missing" in speaker.take_problems()[0]


@pytest.mark.parametrize("step", ["speaker.Speaker._deliver", "renderer.Renderer._render", "device.Device._cue"])
def test_a_fault_in_any_thread_is_logged_and_speech_goes_on(new_speaker, monkeypatch, cards_home, step):
    speaker = new_speaker()
    monkeypatch.setattr(f"accessible_cards.audio.{step}", lambda *_: 1 / 0)
    speaker.say(Utterance("Seven.", Cue(Sound.LAY)))
    assert speaker.wait(30)
    assert "ZeroDivisionError" in (cards_home / "errors.log").read_text()


def test_close_leaves_no_process_and_later_calls_do_no_harm(new_speaker):
    speaker = new_speaker()
    speaker.say("Cut short by the end of the game.")
    assert workers()
    speaker.close()
    speaker.say("Too late.")
    speaker.play(Cue(Sound.LAY))
    speaker.prepare(["Too late."])
    assert speaker.wait(1)
    assert not workers()


@pytest.mark.real_time
def test_workers_end_with_a_killed_parent_and_nothing_is_printed(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    code = (
        "from accessible_cards.audio.speaker import *; from accessible_cards.audio.options import *\n"
        "speaker = Speaker(SpeechOptions(use_screen_reader=False)); speaker.say('Hi'); speaker.wait()\n"
        "print('ready', flush=True); speaker.say('On and on. ' * 99); speaker.wait()"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as parent:
        first_line = parent.stdout.readline()
        children = workers(parent=parent.pid)
        parent.kill()
    assert first_line == "ready\n"
    assert children
    assert wait_until(lambda: not any(map(alive, children)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can render with no disk")
def test_with_no_room_for_temporary_files_it_speaks_and_says_why(new_speaker, room, monkeypatch):
    # It has no free blocks, and takes no file.
    monkeypatch.setenv("TMPDIR", "/proc")
    speaker = new_speaker()
    assert is_heard(speaker, room)
    assert speaker.take_problems() == ["The disk that holds temporary files is full. Delete some files to make room."]
