from contextlib import closing

import pytest

from accessible_cards.audio.device import Device
from accessible_cards.audio.problems import Problems
from tests.support.rig import wait_until


def first_problems(name=""):
    problems = Problems(lambda: None)
    with closing(Device(name, problems)) as device:
        assert not device.started.result(60)
    return problems.take()


@pytest.mark.parametrize("name", ["", "headphones"])
def test_a_sound_server_that_has_stopped_is_not_called_an_unplugged_device(sound, name):
    sound.kill()
    (problem,) = first_problems(name)
    assert "because the computer's sound system has stopped" in problem
    assert "Plug" not in problem


def test_nor_is_a_crash(tmp_path, monkeypatch):
    (tmp_path / "pygame.py").write_text("import os; os._exit(1)")
    monkeypatch.syspath_prepend(tmp_path)
    assert first_problems() == ["There is no sound. The details are in errors.log, beside your settings."]


def test_nor_where_other_drivers_are_tried_after_it(sound, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "pulseaudio,alsa")
    problems = Problems(lambda: None)
    with closing(Device("", problems)) as device:
        assert device.started.result(60)
        sound.kill()
        assert wait_until(lambda: not device.look().result(60), 60)
        assert "sound system has stopped" in problems.take()[0]
        sound.start()
        assert wait_until(problems.take, 60) == ["The sound is back."]
