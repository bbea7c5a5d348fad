"""From the end of a spoken command to the first sound of the answer, and what listening to a quiet room costs.

Real PulseAudio carries the sound both ways.

python -m benchmarks.listening [--clips N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
import soundfile

from accessible_cards.voice.sound import RATE
from benchmarks.voice_scripts import made_clips
from tests.support.recording import AUDIBLE
from tests.support.rig import SoundServer
from tests.support.speakers import HELD_OUT, real_clips
from tests.support.speech_clips import HELD_OUT_VOICES, SHARED, quiet

IDLE_SECONDS = 12
# Reads each command back.
ANSWERER = """
import sys
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Speaker
from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.events import Listening, Sure, Unsure
from accessible_cards.voice.listener import Listener
from accessible_cards.voice.options import VoiceOptions

def answer(event):
    if event == Listening(True):
        print(flush=True)
    elif isinstance(event, Sure | Unsure):
        speaker.say(event.line + ".")

speaker = Speaker(SpeechOptions(microphone_on=True))
speaker.wait()
Listener(VoiceOptions(), answer, every_games_vocabulary, speaker.audible_until).start()
sys.stdin.read()
"""


@contextmanager
def listening(sound):
    folder, command, pipe = Path(__file__).parents[1], [sys.executable, "-c", ANSWERER], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, env=sound.env | {"PYTHONPATH": str(folder)}, stdin=pipe, stdout=pipe
    ) as process:
        try:
            process.stdout.readline()
            yield psutil.Process(process.pid)
        finally:
            process.kill()


def speaking_seconds(clip):
    """From its first audible sound to the last that is within 25 dB of its peak."""
    sound = np.abs(clip.samples())
    first = np.flatnonzero(sound > AUDIBLE / 32_768)[0]
    return (np.flatnonzero(sound > sound.max() / 10 ** (25 / 20))[-1] - first) / RATE


def answer_times(sound, clips):
    times = []
    with sound.record("mic") as microphone, sound.record() as room:
        for clip in clips:
            began = time.monotonic()
            sound.play_into_mic(clip.path)
            if answered := room.wait_for_sound(after=began, timeout=4):
                times.append(1000 * (answered - microphone.heard(began)[0] - speaking_seconds(clip)))
            room.wait_for_silence(0.7)
    return (
        f"median {statistics.median(times):.0f} ms, 90th percentile {np.percentile(times, 90):.0f} ms "
        f"({len(times)} of {len(clips)} answered)"
    )


def idle_cost(sound, game):
    processes = [game, *game.children(recursive=True)]

    def used():
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    with tempfile.TemporaryDirectory() as folder:
        soundfile.write(hiss := Path(folder) / "room.wav", quiet(IDLE_SECONDS + 3) * 3, RATE)
        player = sound.play_into_mic(hiss, wait=False)
        time.sleep(3)
        before, began = used(), time.monotonic()
        player.wait()
    megabytes = sum(process.memory_info().rss for process in processes) / 1e6
    return f"{(used() - before) / (time.monotonic() - began):.1%} of a core, {megabytes:.0f} MB with its speech"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=24)
    arguments = parser.parse_args()
    clips = real_clips(HELD_OUT) if SHARED.exists() else made_clips(HELD_OUT_VOICES, "commands")
    clips = [clip for clip in clips if clip.is_command]
    clips = [clips[number * len(clips) // arguments.clips] for number in range(arguments.clips)]
    with SoundServer() as sound, listening(sound) as game:
        print(f"Answers: {answer_times(sound, clips)}; load {os.getloadavg()[0]:.1f}", flush=True)
        print(f"In a quiet room: {idle_cost(sound, game)}", flush=True)


if __name__ == "__main__":
    main()
