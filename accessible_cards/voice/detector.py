"""Tells speech from other sounds. Whisper would make words out of any clatter.

In a room whose level has not changed for a while the detector dozes, which saves a laptop's battery.
"""

import statistics
from collections import deque
from typing import Self

from accessible_cards.voice.sound import FRAME_SECONDS, Samples, decibels, to_pcm
from accessible_cards.voice.utterances import STOPS_BELOW
from accessible_cards.voice.workers import Workers

DETECTOR_FAILED = "The speech detector has stopped. If it does not come back, install the game again."
_TIMEOUT = 20
_DOZES_AFTER = round(2 / FRAME_SECONDS)
_WAKING_DECIBELS = 3
_CAUGHT_UP = 8


class Detector:
    def __init__(self, workers: Workers) -> None:
        self._worker = workers.start("detector_worker")
        self._afresh = False
        self._still_levels: deque[float] = deque(maxlen=_DOZES_AFTER)
        self._dozed_through: deque[Samples] = deque(maxlen=_CAUGHT_UP)

    def speech_in(self, frame: Samples) -> float:
        """How likely the next frame of the stream is to be speech."""
        level = decibels(frame)
        dozing = len(self._still_levels) == _DOZES_AFTER
        if dozing and level < statistics.median(self._still_levels) + _WAKING_DECIBELS:
            self._still_levels.append(level)
            self._dozed_through.append(frame)
            return 0
        while self._dozed_through:
            self._ask(self._dozed_through.popleft())
        speech = self._ask(frame)
        if dozing or speech >= STOPS_BELOW:
            self._still_levels.clear()
        self._still_levels.append(level)
        return speech

    def forget(self) -> None:
        """The next frame begins another stream."""
        self._afresh = True
        self._still_levels.clear()
        self._dozed_through.clear()

    def _ask(self, frame: Samples) -> float:
        afresh, self._afresh = self._afresh, False
        return float(self._worker.ask((to_pcm(frame), afresh), _TIMEOUT))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()
