"""Tells speech from other sounds. Whisper would make words out of any clatter."""

from typing import Self

from accessible_cards.voice.sound import Samples, to_pcm
from accessible_cards.voice.workers import Workers

DETECTOR_FAILED = "The speech detector has stopped. If it does not come back, install the game again."
_TIMEOUT = 20


class Detector:
    def __init__(self, workers: Workers) -> None:
        self._worker = workers.start("detector_worker")
        self._afresh = False

    def speech_in(self, frame: Samples) -> float:
        """How likely the next frame of the stream is to be speech."""
        afresh, self._afresh = self._afresh, False
        return float(self._worker.ask((to_pcm(frame), afresh), _TIMEOUT))

    def forget(self) -> None:
        """The next frame begins another stream."""
        self._afresh = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()
