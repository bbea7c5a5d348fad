"""Three hours of sound through the listener, as fast as it will take it: memory, and delay at the end.

The first half is a quiet room with a command each half minute. The second is unbroken talk, which arrives many
times faster than anyone speaks. Only the microphone is a stand-in.

python -m benchmarks.listening_long [--minutes N]
"""

import argparse
import itertools
import queue
import time
from contextlib import closing
from unittest.mock import patch

import numpy as np
import psutil

from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.events import Listening, Sure
from accessible_cards.voice.listener import Listener
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.sound import FRAME, FRAME_SECONDS, RATE, to_pcm
from benchmarks.voice_scripts import CHATTER, RANKS
from tests.support.speech_clips import made_clip, quiet
from tests.support.voice_processes import worker_processes


class ScriptedMicrophone:
    """Gives a quiet room at the pace of life, except while there is something to play."""

    def __init__(self):
        self._frames = queue.Queue(50)
        self.captured_at = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def play(self, samples, in_real_time=False):
        for frame in samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME):
            self._frames.put(to_pcm(frame))
            time.sleep(FRAME_SECONDS * in_real_time)

    def read(self, size):
        self.captured_at = time.monotonic()
        try:
            return self._frames.get(timeout=2 * FRAME_SECONDS)
        except queue.Empty:
            return to_pcm(quiet(size / RATE))


def megabytes():
    return sum(process.memory_info().rss for process in (psutil.Process(), *worker_processes())) / 1e6


def play_for(microphone, minutes, sounds):
    """Returns the megabytes in use after each minute."""
    memory, played = [], 0
    for sound in itertools.cycle(sounds):
        microphone.play(sound)
        played += len(sound) / RATE / 60
        if played > len(memory) + 1:
            memory.append(megabytes())
        if len(memory) >= minutes:
            return memory
    return memory


def delay(microphone, events):
    """Milliseconds from the end of "queen of hearts" to its event."""
    microphone.play(quiet(1), in_real_time=True)
    microphone.play(made_clip("queen of hearts").samples()[: -int(0.3 * RATE)], in_real_time=True)
    ended = time.monotonic()
    microphone.play(quiet(1), in_real_time=True)
    while (event := events.get(timeout=60))[1] != Sure("queen of hearts"):
        pass
    return f"{1000 * (event[0] - ended):.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=180)
    half = parser.parse_args().minutes // 2
    room = quiet(29)
    commands = [sound for rank in RANKS for sound in (made_clip(rank).samples(), room)]
    talk = [made_clip(words, is_command=False).samples() for words in CHATTER]
    microphone, events = ScriptedMicrophone(), queue.Queue()
    listener = Listener(
        VoiceOptions(), lambda event: events.put((time.monotonic(), event)), every_games_vocabulary, lambda: 0
    )
    with patch("accessible_cards.voice.microphone_loop.Microphone", lambda *_: microphone), closing(listener):
        listener.start()
        while events.get()[1] != Listening(True):
            pass
        print("Delay at the start:", delay(microphone, events))
        began = time.monotonic()
        memory = play_for(microphone, half, commands) + play_for(microphone, half, talk)
        print(f"{2 * half} minutes of sound took {time.monotonic() - began:.0f} s")
        print("Delay straight after the talk:", delay(microphone, events))
        sixths = ", ".join(f"{np.median(part):.0f}" for part in np.array_split(memory, 6))
        print(f"Megabytes in each sixth: {sixths}; most seen {max(memory):.0f}")


if __name__ == "__main__":
    main()
