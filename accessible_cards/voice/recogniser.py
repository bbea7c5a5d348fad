"""Decides what an utterance was: a command to act on, one to ask about, or chatter."""

from collections.abc import Callable

import numpy as np

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import Sure, Unsure
from accessible_cards.voice.hearing import Hearing, Transcripts
from accessible_cards.voice.sound import Samples

Transcribe = Callable[[Samples, Hearing], Transcripts]
_PROMPT = "Seven of hearts. Ace. Go. Two. Five sevens. Queen. Stick. Nine. Jack of clubs. Cheat. Four."


def recognise(samples: Samples, vocabulary: Vocabulary, transcribe: Transcribe) -> Sure | Unsure | None:
    scores: dict[str | None, float] = {}
    for text, score in transcribe(samples, Hearing(_PROMPT)):
        line = vocabulary.read(text)
        scores[line] = np.logaddexp(scores.get(line, -np.inf), score)
    line = max(scores, key=scores.__getitem__)
    if line is None:
        return None
    return Sure(line) if scores[line] > -1.5 else Unsure(line)
