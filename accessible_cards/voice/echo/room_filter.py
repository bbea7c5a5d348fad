"""Learns how the room carries the speaker to the microphone: a partitioned frequency-domain Kalman filter.

It needs no test for someone talking, since it learns the less from a frame the less it can explain it.
"""

import numpy as np

from accessible_cards.voice.sound import FRAME, Samples

_PARTS = 10
LENGTH = _PARTS * FRAME
_CHANGE = 2e-4
"""How much of the room may change in a frame."""
_DOUBT_FALLS_BY = 0.6
"""From each part to the next, as an echo dies away."""


class RoomFilter:
    def __init__(self, gain: float) -> None:
        """`gain` is about how loud the echo is, against what is played."""
        self._response = np.zeros((_PARTS, FRAME + 1), np.complex64)
        self._played = np.zeros_like(self._response)
        self._doubt = np.outer(gain**2 * _DOUBT_FALLS_BY ** np.arange(_PARTS), np.ones(FRAME + 1))
        self._unexplained = np.zeros(FRAME + 1)
        self._last_played = np.zeros(FRAME, np.float32)

    def echo_in(self, heard: Samples, played: Samples, learn: bool) -> Samples:
        """Takes the next frame of each."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._last_played, played]))
        self._last_played = played
        echo: Samples = np.fft.irfft((self._played * self._response).sum(axis=0))[FRAME:].astype(np.float32)
        if learn:
            self._learn(heard - echo)
        return echo

    def echo_of(self, sound: Samples) -> Samples:
        size = 1 << (len(sound) + LENGTH).bit_length()
        taps = np.fft.irfft(self._response)[:, :FRAME].ravel()
        return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(taps, size))[: len(sound)].astype(np.float32)

    def _learn(self, left: Samples) -> None:
        error = np.fft.rfft(np.pad(left, (FRAME, 0)))
        self._unexplained = (self._unexplained + np.abs(error) ** 2) / 2
        power = np.abs(self._played) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._unexplained + 1e-10)
        change = np.fft.irfft(step * self._played.conj() * error)
        change[:, FRAME:] = 0
        self._response += np.fft.rfft(change)
        self._doubt = (1 - step * power / 4) * self._doubt * (1 - _CHANGE) + _CHANGE * np.abs(self._response) ** 2
