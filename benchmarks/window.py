"""Real keys into the real window, timed at the speaker beside spd-say: python -m benchmarks.window"""

import contextlib
import ctypes
import random
import shutil
import subprocess
import sys
import tempfile
import time

import numpy as np
import psutil

from benchmarks.speech import Peer, spread, start_and_stop
from tests.support.program import COMMAND, ROOT, environment
from tests.support.rig import Display, SoundServer, why_unavailable

ROUNDS = 40
LAUNCHES = 7
IDLE_SECONDS = 20


class Keyboard:
    """Presses keys through XTest itself, since starting xdotool takes longer than what is being timed."""

    def __init__(self, display):
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(display.env["DISPLAY"].encode()))

    def press(self, name):
        code = self._x.XKeysymToKeycode(self._display, self._x.XStringToKeysym(name.encode()))
        for down in (True, False):
            self._test.XTestFakeKeyEvent(self._display, code, down, 0)
        self._x.XFlush(self._display)

    def lead_up_to(self, text):
        pass

    def say(self, text):
        self.press("n")

    def hush(self):
        self.press("Control_L")


class NewNumbers(Keyboard):
    """The board reads back the number so far at each digit, so its last digit makes a sentence never said."""

    def __init__(self, display, recording):
        super().__init__(display)
        self._recording = recording

    def lead_up_to(self, number):
        for key in ("1", "Escape", *number[:-1], "Control_L"):
            self.press(key)
        time.sleep(0.3)
        self._recording.wait_for_silence(0.2)

    def say(self, number):
        self.press(number[-1])


@contextlib.contextmanager
def game(sound, display, arguments, settings=None):
    with tempfile.TemporaryDirectory() as home:
        if settings:
            shutil.copy(settings, home)
        env = environment(**sound.variables | display.env, ACCESSIBLE_CARDS_HOME=home, ACCESSIBLE_CARDS_SOUNDS="off")
        # As installed, the game has its bytecode.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        process = subprocess.Popen([*COMMAND, *arguments.split()], stdin=subprocess.DEVNULL, cwd=ROOT, env=env)
        try:
            yield process
        finally:
            process.terminate()
            process.wait()


def compare(name, keyboard, peer, recording, texts):
    times = []
    for text in texts:
        keyboard.lead_up_to(text)
        times.append([start_and_stop(voice, text, recording) for voice in (keyboard, peer)])
    times = np.array(times)
    print(f"{name:30}{spread(times[:, 0, 0])}  {spread(times[:, 1, 0])}")
    return list(times[:, :, 1])


def settle(display, recording):
    display.focus()
    recording.wait_for_sound(time.monotonic())
    recording.wait_for_silence(2, timeout=60)


def first_word(sound, display, recording, arguments, settings=None):
    began = time.monotonic()
    with game(sound, display, arguments, settings):
        seconds = recording.wait_for_sound(began) - began
    recording.wait_for_silence(0.5)
    return seconds


def idle_share(process):
    processes = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    time.sleep(5)
    before = sum(sum(each.cpu_times()[:2]) for each in processes)
    time.sleep(IDLE_SECONDS)
    return (sum(sum(each.cpu_times()[:2]) for each in processes) - before) / IDLE_SECONDS


def main():
    if reason := why_unavailable() or (not shutil.which("spd-say") and "spd-say is missing"):
        sys.exit(reason)
    random.seed(1)
    with SoundServer() as sound, Display() as display, sound.record() as recording:
        print(f"{'ms, median / 95th percentile':30}{'game':>13}{'spd-say':>15}")
        with contextlib.closing(Peer(sound)) as peer:
            with game(sound, display, "play cribbage --seed 1"):
                settle(display, recording)
                keyboard = Keyboard(display)
                stops = compare("moving through a hand", keyboard, peer, recording, ["Seven of hearts."] * ROUNDS)
            with game(sound, display, "referee blackberries --players Ann,Tom"):
                settle(display, recording)
                keyboard = Keyboard(display)
                keyboard.press("Escape")
                settle(display, recording)
                stops += compare("moving through a menu", keyboard, peer, recording, ["Whose turn."] * ROUNDS)
            with game(sound, display, "board --players Ann,Tom") as process:
                settle(display, recording)
                keyboard = NewNumbers(display, recording)
                numbers = [str(number) for number in random.sample(range(1000, 9999), ROUNDS)]
                stops += compare("a new sentence", keyboard, peer, recording, numbers)
                print(f"{'hush to silence':30}{spread(np.array(stops)[:, 0])}  {spread(np.array(stops)[:, 1])}")
                print(f"idle window and its workers: {idle_share(process):.1%} of a core")
        for name, arguments in (("launch to the tour", ""), ("launch to a game", "play 99")):
            seconds = [first_word(sound, display, recording, arguments) for _ in range(LAUNCHES)]
            print(f"{name:30}{spread(seconds)}")


if __name__ == "__main__":
    main()
