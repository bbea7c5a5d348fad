"""Measures how well the game's voice is being cancelled, and tells what is left of it from a person."""

from collections import deque

import numpy as np

from accessible_cards.voice.sound import FRAME, RATE, Samples, decibels

_GOOD_DECIBELS = 18
# A player who is talking spoils the measure, so once it is good only its best quarter must stay so.
_STILL_GOOD_DECIBELS = 19
_HOPELESS_DECIBELS = 4
_FRAMES_MEASURED = 80
_FEWEST_FRAMES = 40
_LOUD_WITHIN_DECIBELS = 12
# A person must stand this far above what is left at best, and no further below the echo than the second figure.
_MARGIN_DECIBELS = 12
_FAINTEST_DECIBELS = 25
# The least error in timing leaves much of a high sound, such as an S.
_HISS_DECIBELS = 4
_HISS_FROM = 2500 * FRAME // RATE
_ECHO_FALLS_DECIBELS = 2.5
_MOST_ALIKE = 0.5
_ALIKE_FRAMES_ALLOWED = 5


def _low_and_high(frame: Samples) -> Samples:
    power = np.abs(np.fft.rfft(frame)) ** 2
    return np.asarray(10 * np.log10(np.add.reduceat(power, [0, _HISS_FROM]) + 1e-12), np.float32)


class Trust:
    def __init__(self) -> None:
        self.good = False
        self._measured: deque[float] = deque(maxlen=_FRAMES_MEASURED)
        self._at_best = 0.0
        self._loudest = -np.inf
        self._lately = np.full(2, -np.inf)
        self._products = np.zeros(3)
        self._alike_frames = 0

    @property
    def hopeless(self) -> bool:
        return len(self._measured) == _FRAMES_MEASURED and self._at_best < _HOPELESS_DECIBELS

    def withdraw(self) -> None:
        self._measured.clear()
        self.good, self._alike_frames = False, 0

    def only_echo(self, heard: Samples, echo: Samples) -> bool:
        """Takes the next frame. False if what is left when the echo is taken away may be a person."""
        left, level = heard - echo, decibels(echo)
        self._loudest = max(level, self._loudest - 0.1)
        self._lately = np.maximum(_low_and_high(echo), self._lately - _ECHO_FALLS_DECIBELS)
        if level > self._loudest - _LOUD_WITHIN_DECIBELS:
            self._measure(decibels(heard) - decibels(left))
        faintest = self._lately.max() - min(self._at_best - _MARGIN_DECIBELS, _FAINTEST_DECIBELS)
        low, high = _low_and_high(left)
        faint = low < faintest and high < max(faintest, self._lately[1] - _HISS_DECIBELS)
        # Once the speaker is moved or turned up, what is left is loud, but has the shape of the echo.
        self._products = 0.7 * self._products + [(left * echo).sum(), (left * left).sum(), (echo * echo).sum()]
        alike = abs(self._products[0]) > _MOST_ALIKE * np.sqrt(self._products[1] * self._products[2])
        self._alike_frames = self._alike_frames + (not faint) if alike else 0
        if self.good and self._alike_frames > _ALIKE_FRAMES_ALLOWED:
            self.withdraw()
        return bool(faint or alike)

    def _measure(self, cancelled: float) -> None:
        self._measured.append(cancelled)
        median, self._at_best = map(float, np.percentile(self._measured, (50, 75)))
        enough = len(self._measured) >= _FEWEST_FRAMES
        self.good = enough and (self._at_best >= _STILL_GOOD_DECIBELS if self.good else median >= _GOOD_DECIBELS)
