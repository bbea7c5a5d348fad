"""Cuts a stream of frames into utterances, given how likely each frame is to be speech."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from accessible_cards.voice.sound import FRAME_SECONDS, Samples

STARTS_AT = 0.3
STOPS_BELOW = 0.15
_LEAD_IN = round(0.3 / FRAME_SECONDS)
_PAUSE = round(0.13 / FRAME_SECONDS)
_END = round(0.35 / FRAME_SECONDS)
_SHORTEST = round(0.09 / FRAME_SECONDS)
_LONGEST = round(7 / FRAME_SECONDS)


@dataclass(frozen=True, eq=False)
class Paused:
    """The speaker has drawn breath. If that proves to be the end, this is the whole utterance."""

    samples: Samples


@dataclass(frozen=True)
class Ended:
    """`utterance` is the latest pause, or None if what was said is too short or too long to be a command."""

    utterance: Paused | None


class Cutter:
    def __init__(self) -> None:
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._frames: list[Samples] = []
        self._spoken = 0
        self._silent = 0
        self._pause: Paused | None = None

    @property
    def in_utterance(self) -> bool:
        return self._spoken > 0

    def feed(self, frame: Samples, speech: float) -> Paused | Ended | None:
        if not self.in_utterance:
            if speech < STARTS_AT:
                self._lead_in.append(frame)
                return None
            self._frames = list(self._lead_in)
        if len(self._frames) < _LONGEST:
            self._frames.append(frame)
        self._lead_in.append(frame)
        if speech >= (STARTS_AT if self._silent else STOPS_BELOW):
            self._spoken, self._silent, self._pause = self._spoken + 1, 0, None
            return None
        self._silent += 1
        if self._silent == _PAUSE and self._spoken >= _SHORTEST and len(self._frames) < _LONGEST:
            self._pause = Paused(np.concatenate(self._frames))
            return self._pause
        return self.cut_short() if self._silent >= _END else None

    def cut_short(self) -> Ended:
        ended = Ended(self._pause)
        self._frames, self._spoken, self._silent, self._pause = [], 0, 0, None
        return ended
