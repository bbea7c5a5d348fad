"""The real program on a computer that lacks, or cannot run, the libraries for voice, phones and screen readers."""

import json
import os
import subprocess
import time
from importlib.metadata import packages_distributions

import pytest

from tests.support.facts import mentions
from tests.support.program import COMMAND, ROOT, environment, run
from tests.support.rig import wait_until
from tests.whole.test_aloud import aloud, moves_saved

CORE = ("accessible-cards", "pygame-ce", "pyttsx3", "platformdirs", "filelock", "espeakng-loader")
CORE += ("charset-normalizer", "webencodings")
SYSTEM_VOICES = ("pywin32", "pypiwin32", "comtypes", "pyobjc")
REFEREE = "referee 99 --players Ann,Tom"
NO_NUMPY = "Voice input cannot work, because a part that it needs, numpy, is not installed"


@pytest.fixture
def in_every_process(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, (str(tmp_path), os.environ.get("PYTHONPATH")))))
    return (tmp_path / "sitecustomize.py").write_text


@pytest.fixture
def without(in_every_process):
    return lambda *names: in_every_process(f"import sys; sys.modules.update(dict.fromkeys({names!r}))")


@pytest.fixture
def only_the_core(without):
    def is_core(distribution):
        return distribution.lower().replace("_", "-").startswith((*CORE, *SYSTEM_VOICES))

    without(*(name for name, owners in packages_distributions().items() if not any(map(is_core, owners))))


@pytest.mark.slow
@pytest.mark.real_time
def test_it_speaks_and_plays_by_keys_in_the_window(only_the_core, display, cards_home):
    def log():
        return (cards_home / "errors.log").read_text() if (cards_home / "errors.log").exists() else ""

    with aloud([*COMMAND, *REFEREE.split()], display, ROOT) as (_, speaker, _):
        display.press("v")
        assert wait_until(lambda: NO_NUMPY in log(), 60)
        display.press("k", "5")
        assert wait_until(lambda: moves_saved(cards_home) == ["king", "five"], 60)
        display.press("Control_L")
        speaker.wait_for_silence(1, timeout=120)
        began = time.monotonic()
        display.press("c")
        assert speaker.wait_for_sound(after=began, timeout=60)


def test_voice_input_says_what_it_lacks_and_the_game_goes_on(only_the_core):
    with subprocess.Popen(
        [*COMMAND, *REFEREE.split(), "--text", "--voice"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        env=environment(),
    ) as game:
        assert any(NO_NUMPY in line for line in game.stdout)
        assert mentions(game.communicate("king\n", timeout=60)[0], "king", 10)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hear a.wav", NO_NUMPY),
        (f"{REFEREE} --text --hear a.wav", NO_NUMPY),
        (f"{REFEREE} --json --hear a.wav", NO_NUMPY),
        ("play 99 --text --phones 127.0.0.1:0", "Phones cannot join, because a part that it needs, aiohttp, is not"),
        ("play 99 --json --phones 127.0.0.1:0", "Phones cannot join, because a part that it needs, aiohttp, is not"),
    ],
)
def test_a_command_names_the_part_that_it_lacks(only_the_core, arguments, words):
    done = run(arguments)
    assert done.returncode == 2
    assert words in done.stderr


@pytest.mark.parametrize("part", ["onnxruntime", "speech_recognition", "soxr"])
def test_a_missing_part_is_named_before_any_download(without, part):
    without(part)
    result = json.loads(run("hear a.wav --json").stdout)
    assert (result["file"], result["heard"]) == ("a.wav", None)
    assert f"needs, {part.replace('_', ' ')}, is not installed" in result["error"]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_part_that_the_processor_cannot_run_does_not_take_the_game_down(in_every_process, tmp_path):
    in_every_process("import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))")
    (tmp_path / "numpy.py").write_text("import signal; signal.raise_signal(signal.SIGILL)")
    done = run("hear a.wav")
    assert done.returncode == 2
    assert mentions(done.stderr, "processor", "too old", "keys")


def test_check_names_the_part_and_goes_on_to_its_end(only_the_core):
    done = run("check", SDL_AUDIODRIVER="none-such")
    assert done.returncode == 0
    assert NO_NUMPY in done.stdout
    assert "what works" in done.stdout


@pytest.mark.parametrize("choices", ["more\nlearn my voice", "more\nforget our voices\nyes"])
def test_the_menus_name_it_too(only_the_core, choices):
    assert NO_NUMPY in run("--text", f"{choices}\n").stdout
