"""How soon speech starts and stops, beside speech-dispatcher's spd-say: python -m benchmarks.speech"""

import argparse
import contextlib
import os
import random
import shutil
import subprocess
import sys
import time

import numpy as np
import psutil

from accessible_cards.audio.device import REST_AFTER
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Speaker
from accessible_cards.cards import PACK
from tests.support.rig import SoundServer, wait_until, why_unavailable

PROSE = (
    "Every player begins the evening with three lives. Starting on the dealer's left, each person lays "
    "a single card and announces the running total. Anybody who cannot continue without passing the limit "
    "loses a life, and another round begins. Whoever survives longest is declared the winner."
)
LAUNCH = """
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Speaker
speaker = Speaker(SpeechOptions())
speaker.say("Accessible Cards.")
import pygame
speaker.wait()
speaker.close()
"""


class Peer:
    """A private speech-dispatcher with eSpeak NG, driven as a game would drive it."""

    def __init__(self, sound):
        socket = sound.folder / "speechd.sock"
        self._env = sound.env | {"SPEECHD_ADDRESS": f"unix_socket:{socket}", "HOME": str(sound.folder)}
        command = ["speech-dispatcher", "--run-single", "--timeout=0", f"--socket-path={socket}"]
        self._server = subprocess.Popen(command, env=self._env, stderr=subprocess.DEVNULL)
        if not wait_until(socket.exists):
            self.close()
            sys.exit("speech-dispatcher did not start")
        self._run("--wait", "Ready")

    def _run(self, *arguments):
        subprocess.run(["spd-say", "-o", "espeak-ng", "-l", "en-GB", *arguments], env=self._env, check=True)

    def say(self, text):
        self._run(text)

    def hush(self):
        subprocess.run(["spd-say", "--cancel"], env=self._env, check=True)

    def close(self):
        self._server.terminate()
        self._server.wait()


def start_and_stop(voice, text, recording, rest=0.0):
    """Seconds from asking to the first sound, and from a hush to the last."""
    # A varying wait, so that no voice falls into step with the sound server's clock.
    time.sleep(rest + random.uniform(0, 0.03))
    asked = time.monotonic()
    voice.say(text)
    began = recording.wait_for_sound(asked)
    time.sleep(random.uniform(0.1, 0.2))
    # A hush during the gap in a word would seem to take no time.
    recording.wait_for_sound(time.monotonic())
    hushed = time.monotonic()
    voice.hush()
    return began - asked, max(recording.wait_for_silence(0.2) - hushed, 0)


def spread(seconds):
    return f"{np.median(seconds) * 1000:5.1f} /{np.percentile(seconds, 95) * 1000:6.1f}"


def compare(speaker, peer, recording, rounds):
    cards = [card.words for card in random.choices(PACK, k=rounds)]
    sentences = [f"{card} makes {11 + n}, and it is Tom's turn." for n, card in enumerate(cards)]
    speaker.prepare(cards)
    time.sleep(2)
    trials = {
        "a prepared card": (cards, 0),
        "a new sentence": (sentences, 0),
        "a card, after a rest": (cards[: max(rounds // 4, 1)], REST_AFTER + 0.2),
    }
    print(f"{'ms, median / 95th percentile':30}{'game':>13}{'spd-say':>15}")
    stops = []
    for name, (texts, rest) in trials.items():
        # Turn about, so that both meet the same load.
        times = np.array([[start_and_stop(v, t, recording, rest) for v in (speaker, peer)] for t in texts])
        print(f"{name:30}{spread(times[:, 0, 0])}  {spread(times[:, 1, 0])}")
        stops.extend(times[:, :, 1])
    print(f"{'hush to silence':30}{spread(np.array(stops)[:, 0])}  {spread(np.array(stops)[:, 1])}")


def seconds_to_say(speaker, text, recording):
    asked = time.monotonic()
    speaker.say(text)
    speaker.wait()
    heard = recording.heard(asked)
    return heard[-1] - heard[0]


def report_pace(speaker, recording):
    call = "Seven. Twenty-three. Tom."
    print(f'"{call}" lasts {seconds_to_say(speaker, call, recording):.2f} s')
    for rate in (80, 175, 450):
        speaker.configure(SpeechOptions(rate=rate))
        heard = len(PROSE.split()) * 60 / seconds_to_say(speaker, PROSE, recording)
        print(f"rate {rate}: {heard:.0f} words a minute heard")


def report_idle():
    workers = [child for child in psutil.Process().children() if "accessible_cards" in child.cmdline()[-1]]
    processes = [psutil.Process(), *workers]
    time.sleep(REST_AFTER + 0.5)
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(10)
    used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
    memory = sum(worker.memory_info().rss for worker in workers) / 1e6
    print(f"idle: {used / 10:.1%} of a core; the {len(workers)} workers hold {memory:.0f} MB")


def launch(recording):
    began = time.monotonic()
    subprocess.run([sys.executable, "-c", LAUNCH], check=True, stdout=subprocess.DEVNULL)
    return recording.wait_for_sound(began) - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=24)
    rounds = parser.parse_args().rounds
    if reason := why_unavailable(display=False) or (not shutil.which("spd-say") and "spd-say is missing"):
        sys.exit(reason)
    random.seed(1)
    with SoundServer() as sound:
        os.environ.update(sound.variables)
        with contextlib.closing(Speaker(SpeechOptions())) as speaker:
            with sound.record() as recording:
                with contextlib.closing(Peer(sound)) as peer:
                    compare(speaker, peer, recording, rounds)
                print(f"{'new process to first word':30}{spread([launch(recording) for _ in range(5)])}")
                report_pace(speaker, recording)
            report_idle()


if __name__ == "__main__":
    main()
