"""The installed game with a real sound server: keys and a recording in, speech out of the speaker."""

import json
import signal
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import psutil
import pytest
import soundfile

from tests.support.facts import mentions
from tests.support.program import environment, objects, run
from tests.support.rig import SoundServer, wait_until, why_unavailable
from tests.support.speech_clips import RATE, made_clip, quiet

pytestmark = pytest.mark.slow

REFEREE = ["referee", "99", "--players", "Ann,Tom"]


@contextmanager
def aloud(command, display, folder, *, loopback=False, **more):
    if reason := why_unavailable():
        pytest.skip(reason)
    with SoundServer(loopback) as sound, sound.record() as speaker:
        env = environment(**sound.variables | display.env | more)
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, cwd=folder, env=env)
        try:
            display.focus()
            assert speaker.wait_for_sound()
            yield sound, speaker, process
        finally:
            process.terminate()
            process.wait(30)


def moves_saved(home):
    (save,) = home.rglob("saves/**/*.jsonl")
    records = (json.loads(line) for line in save.read_text().splitlines(keepends=True)[2:] if line.endswith("\n"))
    return [record["record"].get("line") for record in records]


def wait_for_microphone(sound, speaker):
    def recording_from_mic():
        sources = sound.pactl("list", "short", "sources").splitlines()
        return any(line.split()[1] == "mic" and "RUNNING" in line for line in sources)

    assert wait_until(recording_from_mic, 60)
    speaker.wait_for_silence(3)


@pytest.mark.real_time
def test_keys_and_a_spoken_seven_make_22_and_each_answer_is_heard(installed, model, display, cards_home, tmp_path):
    seven = made_clip("seven").path
    with aloud([*installed, *REFEREE, "--voice"], display, tmp_path, ACCESSIBLE_CARDS_SOUNDS="off") as (
        sound,
        speaker,
        _,
    ):
        wait_for_microphone(sound, speaker)
        for act in (lambda: display.press("k"), lambda: display.press("5"), lambda: sound.play_into_mic(seven)):
            began = time.monotonic()
            act()
            assert speaker.wait_for_sound(after=began, timeout=30)
            speaker.wait_for_silence(1)
            # The words alone, since a pause between them counts only when it is short.
            assert sum(end - start for start, end in speaker.bursts(after=began)) > 0.5
    assert objects("resume")[0]["total"] == 22


@pytest.mark.real_time
def test_with_the_speaker_in_the_microphone_it_never_obeys_itself(installed, model, display, cards_home, tmp_path):
    keys = ["7", "3", "k", "5", "4", "9", "0", "8", "space", "q", "6", "9", "space"]
    command = [*installed, *REFEREE, "--rule", "lives=2", "--voice"]
    with aloud(command, display, tmp_path, loopback=True) as (sound, speaker, _):
        wait_for_microphone(sound, speaker)
        for key in keys:
            began = time.monotonic()
            display.press(key)
            assert speaker.wait_for_sound(after=began)
            speaker.wait_for_silence(1.5)
        made = moves_saved(cards_home)
        # It was listening all along: a person is still obeyed.
        sound.play_into_mic(made_clip("take that back").path)
        assert wait_until(lambda: len(moves_saved(cards_home)) > len(made), 30)
    assert " ".join(made) == "seven three king five four nine ten eight can't go queen six nine can't go"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, "kill", "quit"])
@pytest.mark.real_time
def test_however_it_ends_no_process_is_left(ending, installed, model, display, tmp_path):
    with aloud([*installed, *REFEREE, "--voice"], display, tmp_path) as (_, _, process):
        assert wait_until(lambda: len(psutil.Process(process.pid).children(recursive=True)) >= 4, 30)
        children = psutil.Process(process.pid).children(recursive=True)
        if ending == "quit":
            display.press("Escape", "End", "Return")
        else:
            process.kill() if ending == "kill" else process.send_signal(ending)
        process.wait(30)
        assert wait_until(lambda: not any(map(is_alive, children)), 20)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_recording_stands_in_for_the_microphone(model, tmp_path):
    clips = [soundfile.read(made_clip(words).path)[0] for words in ("king", "put the kettle on", "nine", "queen")]
    soundfile.write(
        path := tmp_path / "table.wav", np.concatenate([part for clip in clips for part in (clip, quiet(1))]), RATE
    )
    replies = objects([*REFEREE, "--hear", str(path)])
    assert [(reply["heard"], reply["ok"], reply["total"]) for reply in replies] == [
        (None, True, 0),
        ("king", True, 10),
        ("nine", True, 99),
        ("queen", False, 99),
    ]
    assert mentions(run([*REFEREE, "--text", "--hear", str(path)]).stdout, "king", 10, "nine", 99)


def test_hear_reports_first_forms_and_names_what_is_not_audio(model, tmp_path):
    (text := tmp_path / "notes.wav").write_text("not audio")
    done = run(["hear", str(made_clip("pick up").path), str(text), str(made_clip("three sevens").path), "--json"])
    assert [json.loads(line)["heard"] for line in done.stdout.splitlines()] == ["can't go", None, "three sevens"]
    assert done.returncode == 2
    assert "notes.wav is not an audio file" in done.stderr


def test_check_says_what_is_missing():
    done = run("check", SDL_AUDIODRIVER="none-such")
    assert done.returncode == 0
    assert "speaker" in done.stdout
    assert "microphone" in done.stdout
    assert "All is well" not in done.stdout
