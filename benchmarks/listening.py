"""From the end of a spoken command to the first sound of the answer, beside stock SpeechRecognition.

Also what listening to a quiet room costs. Real PulseAudio carries the sound both ways.

python -m benchmarks.listening [--clips N]
"""

import argparse
import os
import statistics
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import psutil
import soundfile
import speech_recognition

from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Speaker
from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.capture.microphone import Microphone
from accessible_cards.voice.events import Listening, Sure, Unsure
from accessible_cards.voice.listener import Listener
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.sound import RATE, from_pcm
from accessible_cards.voice.whisper.transcriber import Attempt, Transcriber
from benchmarks.voice_scripts import made_clips
from tests.support.recording import AUDIBLE
from tests.support.rig import SoundServer
from tests.support.speech_clips import HELD_OUT_VOICES, SHARED, quiet, shared_clips
from tests.support.voice_processes import worker_processes

IDLE_SECONDS = 12


@contextmanager
def ours(speaker):
    ready = threading.Event()

    def answer(event):
        if event == Listening(True):
            ready.set()
        elif isinstance(event, Sure | Unsure):
            speaker.say(f"{event.line}.")

    with closing(Listener(VoiceOptions(), answer, every_games_vocabulary, speaker.audible_until)) as listener:
        listener.start()
        ready.wait()
        yield


@contextmanager
def stock(speaker):
    """`listen()` with its defaults, then one pass of the same model, kept loaded."""
    with closing(Transcriber(VoiceOptions(), print)) as transcribe:
        transcribe.load()

        def answer(_, audio):
            (text, _), *_ = transcribe(from_pcm(audio.frame_data), Attempt("Seven. Queen of hearts."))
            speaker.say(text.split(".")[0] or "Pardon?")

        stop = speech_recognition.Recognizer().listen_in_background(Microphone(), answer)
        time.sleep(2)
        yield
        stop()


def speaking_seconds(clip):
    """From its first audible sound to the last that is within 25 dB of its peak."""
    sound = np.abs(clip.samples())
    first = np.flatnonzero(sound > AUDIBLE / 32_768)[0]
    return (np.flatnonzero(sound > sound.max() / 10 ** (25 / 20))[-1] - first) / RATE


def answer_times(sound, speaker, clips):
    times = []
    with sound.record("mic") as microphone, sound.record() as room:
        for clip in clips:
            began = time.monotonic()
            sound.play_into_mic(clip.path)
            if answered := room.wait_for_sound(after=began, timeout=3):
                times.append(1000 * (answered - microphone.heard(began)[0] - speaking_seconds(clip)))
            speaker.hush()
            time.sleep(0.3)
    return (
        f"median {statistics.median(times):.0f} ms, 90th percentile {np.percentile(times, 90):.0f} ms "
        f"({len(times)} of {len(clips)} answered)"
    )


def idle_cost(sound):
    processes = [psutil.Process(), *worker_processes()]

    def used():
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    with tempfile.TemporaryDirectory() as folder:
        soundfile.write(hiss := Path(folder) / "room.wav", quiet(IDLE_SECONDS) * 3, RATE)
        before, began = used(), time.monotonic()
        sound.play_into_mic(hiss)
        return f"{(used() - before) / (time.monotonic() - began):.1%} of a core"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=24)
    count = parser.parse_args().clips
    clips = shared_clips() if SHARED.exists() else made_clips(HELD_OUT_VOICES, "commands")
    clips = [clip for clip in clips if clip.is_command]
    clips = [clips[number * len(clips) // count] for number in range(count)]
    with SoundServer() as sound:
        os.environ.update(sound.variables)
        with closing(Speaker(SpeechOptions())) as speaker:
            speaker.wait()
            print("The game's voice, idle:", idle_cost(sound))
            with ours(speaker):
                print("With voice input, in a quiet room:", idle_cost(sound))
                print("Accessible Cards:", answer_times(sound, speaker, clips), flush=True)
            with stock(speaker):
                print("SpeechRecognition:", answer_times(sound, speaker, clips))


if __name__ == "__main__":
    main()
