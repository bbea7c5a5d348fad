"""Tells speech from other sounds. Whisper would make words out of any clatter.

In a room whose level has not changed for a while the detector dozes, which saves a laptop's battery.
"""

import statistics
from collections import deque
from typing import Any

from accessible_cards.system.causes import Cause, cause_of
from accessible_cards.system.log import SEE_LOG
from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.voice.capture.utterances import STOPS_BELOW
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.sound import FRAME_SECONDS, Samples, decibels, to_pcm

SILERO = "accessible_cards.voice.silero.engine:Silero"
_TIMEOUT = 4
_DOZES_AFTER = round(2 / FRAME_SECONDS)
_WAKING_DECIBELS = 3
_CAUGHT_UP = 8


class DetectorLost(VoiceError):
    """It crashed or hung. The next frame starts another."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause.explain("The speech detector has stopped"))
        self.for_good = cause.explain("Voice input has stopped", f"Its speech detector keeps failing. {SEE_LOG}")


class Detector:
    def __init__(self) -> None:
        self.worker = Worker(SILERO)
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
            self._ask("speech_in", to_pcm(self._dozed_through.popleft()))
        speech = float(self._ask("speech_in", to_pcm(frame)))
        if dozing or speech >= STOPS_BELOW:
            self._still_levels.clear()
        self._still_levels.append(level)
        return speech

    def forget(self) -> None:
        """The next frame begins another stream."""
        self._ask("reset")  # Also proves that it loads, before anyone is told so.
        self._still_levels.clear()
        self._dozed_through.clear()

    def _ask(self, method: str, *arguments: bytes) -> Any:
        try:
            return self.worker.call(method, *arguments, timeout=_TIMEOUT)
        except WorkerError as error:
            self.worker.end()
            raise DetectorLost(cause_of(error)) from None
