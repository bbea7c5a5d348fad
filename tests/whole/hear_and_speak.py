"""Run with no network and a new home: hears a recording of "seven", and speaks in both kinds of voice."""

import sys
import time
from contextlib import closing
from pathlib import Path

from accessible_cards.audio.natural.catalogue import JOHN
from accessible_cards.audio.natural.voice import NaturalVoice
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.problems import Problems
from accessible_cards.audio.voice import Script
from accessible_cards.system import spare_time
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recordings
from tests.support.natural_voices import rendered
from tests.support.program import objects
from tests.support.speech_clips import quiet, recorded

# onnxruntime first calls home about ten seconds after it loads, so both its workers are kept for longer.
LINGER_SECONDS = 15


def main(recording):
    spare_time.GIVE_WAY = False
    with (
        Recordings(VoiceOptions(), lambda notice: None) as ears,
        closing(NaturalVoice(JOHN, Problems(lambda: None))) as john,
    ):
        list(ears.hear(recorded(quiet(0)), None))
        script = Script(["Seven."], SpeechOptions(voice="John"))
        (natural,) = john.clips(script, lambda job, timeout=None: job.result(), last_resort=True)
        loaded = time.monotonic()
        (system,) = rendered(["Seven."], SpeechOptions())
        replies = objects(["referee", "99", "--players", "Ann,Tom", "--hear", recording], cwd=Path.cwd())
        time.sleep(max(0, loaded + LINGER_SECONDS - time.monotonic()))
    print(bool(natural.samples), bool(system.samples), replies[-1]["total"])


if __name__ == "__main__":
    main(sys.argv[1])
