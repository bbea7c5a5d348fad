"""The real eSpeak in a worker, and pyttsx3's real Windows and macOS drivers over stand-ins."""

import contextlib
import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest
import pyttsx3

from accessible_cards.audio.engines.system_voice import Engine
from accessible_cards.audio.text import speakable
from accessible_cards.system.worker import Worker
from tests.support import system_voices

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="eSpeak is the voice only on Linux")
ENGINE = "accessible_cards.audio.engines.system_voice:Engine"


@pytest.fixture(scope="module")
def engine():
    with contextlib.closing(Worker(ENGINE)) as process:
        yield process


def render(process, text, voice="", rate=175):
    return process.call("render", speakable(text), voice, rate, 0.12, timeout=20)


@linux_only
def test_british_comes_first_and_every_voice_speaks(engine):
    voices = engine.call("voices", timeout=20)
    assert voices[0] == "English (Great Britain)"
    assert all(render(engine, "Seven of hearts.", voice).seconds > 0.6 for voice in voices)


def test_renderings_are_whole_every_time(engine):
    lengths = [render(engine, "Twenty-three, and it is your turn.").seconds for _ in range(30)]
    assert min(lengths) > 0.9 * max(lengths) > 1


@linux_only
def test_a_change_of_rate_applies_at_once(engine):
    for _ in range(30):
        assert render(engine, "Seven.", rate=100).seconds > 2.5 * render(engine, "Seven.", rate=400).seconds


@linux_only
def test_the_fastest_rate_is_really_reached(engine):
    text = "Every player begins the evening with three lives and announces the running total"
    slow, usual, fast = (13 * 60 / render(engine, text, rate=rate).seconds for rate in (80, 175, 450))
    assert slow < 110 < usual < 220
    assert fast >= 450


@pytest.mark.parametrize(
    "name",
    [
        "李明",
        "محمد",
        "Зоя",
        "अनु",
        "😀",
        "\ud800",
        "\x00",
        "\x010A",
        "[[volm 0]]",
        "<silence msec='9000'/>",
        "<!--",
    ],
    ids=ascii,
)
def test_no_name_breaks_the_voice_or_swallows_what_follows(engine, name):
    alone = render(engine, "lays a seven.").seconds
    assert 0.9 * alone < render(engine, f"{name} lays a seven.").seconds < 9


@linux_only
def test_the_voice_from_pip_works_from_a_very_long_path(tmp_path, monkeypatch):
    import espeakng_loader
    import psutil

    folder = tmp_path / ("long" * 50)
    shutil.copytree(Path(espeakng_loader.__file__).parent, folder / "espeakng_loader")
    monkeypatch.syspath_prepend(folder)
    with contextlib.closing(Worker(ENGINE)) as process:
        assert render(process, "Seven.").seconds > 0.2
        loaded = [each.path for each in psutil.Process(process._process.pid).memory_maps()]
    assert all(path.startswith(str(folder)) for path in loaded if "libespeak" in path)


@contextlib.contextmanager
def engine_over(driver, modules):
    with (
        mock.patch.dict(sys.modules, modules),
        mock.patch.object(pyttsx3.engine, "default_engine_by_sys_platform", return_value=driver),
        mock.patch.object(pyttsx3, "_activeEngines", {}),
    ):
        yield Engine()


@pytest.mark.parametrize(
    ("driver", "system", "languages", "rates"),
    [
        ("sapi5", system_voices.windows, {"Zira": "409", "Hedda": "407", "Daniel": "809"}, (1, -6, 10)),
        ("nsss", system_voices.macos, {"Zira": "en_US", "Hedda": "de_DE", "Daniel": "en_GB"}, (175, 80, 450)),
    ],
)
def test_a_system_driver_renders_again_and_again(driver, system, languages, rates):
    said = []
    orders = [("Seven.", "", 175), ("Twenty-three.", "Zira", 80), (speakable("<Tom>"), "", 450)]
    with engine_over(driver, system(said, languages)) as engine:
        assert engine.voices() == ["Daniel", "Zira"]
        for text, voice, rate in orders:
            clip = engine.render(text, voice, rate, 0.1)
            assert len(clip.samples) == 2 * system_voices.SAMPLES_A_LETTER * len(text)
    assert said == list(zip([order[0] for order in orders], ["Daniel", "Zira", "Daniel"], rates, strict=True))


def test_a_windows_voice_with_two_languages_does_not_silence_the_game():
    with engine_over("sapi5", system_voices.windows([], {"Anna": "409;9"})) as engine:
        assert engine.render("Seven.", "", 175, 0.1).seconds
