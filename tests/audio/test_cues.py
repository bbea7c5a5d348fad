import itertools
import math
import runpy
from pathlib import Path

import numpy as np
import pytest

from accessible_cards.announcements import Cue, Sound
from accessible_cards.audio import cues
from accessible_cards.audio.clip import Clip


def samples_of(path):
    return np.frombuffer(Clip.from_file(path.read_bytes()).samples, np.int16) / 32768


def fingerprint(sound):
    """Energy by pitch and time, in 20 ms steps."""
    frames = np.pad(samples_of(cues.path_of(sound)), (0, 30000))[: 441 * 60].reshape(-1, 441)
    spectra = np.abs(np.fft.rfft(frames * np.hanning(441)))
    return (spectra / np.linalg.norm(spectra)).ravel()


def test_the_files_are_what_the_script_makes(tmp_path):
    runpy.run_path(str(Path(__file__).parents[2] / "sounds" / "make_sounds.py"))["write_all"](tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == set(Sound) == set(cues.MEANINGS)
    for sound in Sound:
        assert np.allclose(samples_of(tmp_path / f"{sound}.wav"), samples_of(cues.path_of(sound)), atol=1e-4)


@pytest.mark.parametrize("sound", Sound)
def test_a_cue_is_short_soft_and_free_of_clicks_and_shrillness(sound):
    samples = samples_of(cues.path_of(sound))
    assert len(samples) / 22050 < (1.2 if sound is Sound.WIN else 0.75)
    assert 0.1 < np.abs(samples).max() < 0.5
    assert abs(samples[0]) + abs(samples[-1]) < 0.002
    power = np.abs(np.fft.rfft(samples)) ** 2
    pitch = np.fft.rfftfreq(len(samples), 1 / 22050)
    assert power[(pitch > 150) & (pitch < 4000)].sum() / power.sum() > 0.95


def test_no_two_cues_are_alike():
    for first, second in itertools.combinations(Sound, 2):
        assert fingerprint(first) @ fingerprint(second) < 0.7, (first, second)


@pytest.mark.parametrize("pan", [-9, -1, -0.3, 0, 1])
def test_every_seat_is_equally_loud_and_reaches_both_ears(pan):
    left, right = cues.balance_of(Cue(Sound.LAY, pan))
    assert math.hypot(left, right) == pytest.approx(1)
    assert min(left, right) > 0.15
    assert np.sign(round(right - left, 6)) == np.sign(pan)


def test_an_installed_package_uses_its_own_folder(tmp_path, monkeypatch):
    (tmp_path / "sounds").mkdir()
    monkeypatch.setattr(cues, "__file__", str(tmp_path / "cues.py"))
    assert cues.path_of(Sound.LAY) == tmp_path.resolve() / "sounds" / "lay.wav"
