"""What Whisper's encoder makes of the training speech, as if heard in many rooms. Kept, since it is the slow part."""

import pickle

import numpy as np

from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.whisper.encoder import Encoder
from tools.training_rooms import as_if_heard
from tools.training_speech import KEPT, real_speech, synthetic_speech

ROUNDS = 4
_HARD_ROUND = 3
_REAL_REPEATS = 8


def examples(model, round_):
    """(words, frames) for every synthetic phrase once and every real one several times. Each round differs."""
    path = KEPT / f"round-{round_}.pickle"
    if not path.exists():
        encoder, random = Encoder(model, threads=1), np.random.default_rng(round_)
        speech = [*real_speech() * _REAL_REPEATS, *synthetic_speech(model / "vocabulary.json")]
        if hard := round_ == _HARD_ROUND:
            # The real speakers say the teens more often than the tens, and those are the hardest to tell apart.
            speech = [each for each in speech if every_games_vocabulary().read(each[0]) and each[0].count(" ") < 2]
            speech += [each for each in real_speech() if each[0].endswith("ty")] * 2 * _REAL_REPEATS
        made = [(words, encoder(as_if_heard(sound, random, hard)).frames.astype(np.float16)) for words, sound in speech]
        path.write_bytes(pickle.dumps(made))
    return pickle.loads(path.read_bytes())
