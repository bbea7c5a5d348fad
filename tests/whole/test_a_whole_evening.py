"""A newcomer's first evening and the next day, through a real microphone and speaker, with one key pressed."""

import subprocess
import sys
import threading
import time

import pytest

from accessible_cards.storage.settings import load_settings
from tests.support.program import ROOT, environment, objects
from tests.support.rig import SoundServer, wait_until, why_unavailable
from tests.support.speech_clips import made_clip

pytestmark = [pytest.mark.slow, pytest.mark.real_time]

# Quick speech and a short game, with no guided hand, keep it short.
SETTINGS = "rate = 450\npace = 0\nguided = chase-the-ace, cribbage\n[house rules: chase-the-ace]\nlives = 1\n"


class Evening:
    def __init__(self, sound, speaker, display):
        self.sound, self.speaker, self.said = sound, speaker, []
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.support.overheard"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            env=environment(**sound.variables | display.env),
        )
        threading.Thread(target=lambda: self.said.extend(map(str.strip, self.process.stdout)), daemon=True).start()
        display.focus()
        assert speaker.wait_for_sound(time.monotonic(), 30)

    def wait_for_microphone(self):
        def recording():
            sources = self.sound.pactl("list", "short", "sources").splitlines()
            return any(line.split()[1] == "mic" and "RUNNING" in line for line in sources)

        assert wait_until(recording, 60)
        self.speaker.wait_for_silence(2)

    def say(self, words):
        """Like anyone, she says it again if there is no answer, and agrees if asked whether she said it."""
        for _ in range(3):
            self.speaker.wait_for_silence(0.8)
            before, began = len(self.said), time.monotonic()
            self.sound.play_into_mic(made_clip(words).path)
            if wait_until(lambda before=before: any(self.said[before:]), 8):
                assert self.speaker.wait_for_sound(began)
                self.speaker.wait_for_silence(0.5)
                heard = " ".join(self.said[before:])
                if heard.startswith("Was that"):
                    return self.say("yes")
                if heard not in ("Say that again?", "Yes or no?"):
                    return heard
        raise AssertionError((words, self.said[-8:]))

    def say_goodbye(self):
        assert self.say("goodbye") == "Quit?"
        assert self.say("yes") == "Goodbye."
        assert self.process.wait(30) == 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)


def test_no_key_is_needed_after_the_first(model, display, cards_home):
    if reason := why_unavailable():
        pytest.skip(reason)
    (cards_home / "settings.ini").write_text(SETTINGS)
    with SoundServer() as sound, sound.record() as speaker:
        with Evening(sound, speaker, display) as she:
            assert "talk to me, or use the keys?" in " ".join(she.said)
            display.press("space")
            she.wait_for_microphone()
            while "What would you like?" not in she.say("no thank you"):
                pass
            heard = she.say("play chase the ace")
            while "Play again?" not in heard:
                heard = she.say("next" if "Ready for" in heard else "king" if "say king" in heard.lower() else "stick")
            assert " win" in heard
            assert "425" in she.say("slow down")
            assert "Choose two" in she.say("let's play cribbage")
            she.say_goodbye()
        with Evening(sound, speaker, display) as she:
            she.wait_for_microphone()
            assert "Carrying on: Cribbage" in she.say("carry on with my game")
    assert load_settings()[0].rate == 425
    assert objects("resume")[0]["game"] == "cribbage"
    assert not (cards_home / "errors.log").exists()
