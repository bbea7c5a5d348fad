"""Finds where a known sound lies in a recording, to a fraction of a sample: GCC-PHAT."""

from typing import NamedTuple

import numpy as np

from accessible_cards.voice.sound import FRAME, RATE, Samples

_BAND = (150, 7000)
# Chance peaks reach about five times the spread of the correlation.
_CLEAR = 8.0
_ECHOES = 6


class Match(NamedTuple):
    start: float
    strength: float

    @property
    def clear(self) -> bool:
        return self.strength >= _CLEAR


def find(sound: Samples, recording: Samples, earliest: int, latest: int) -> Match:
    """Where in the recording the sound starts, which may be before the recording does."""
    size = 1 << (len(sound) + len(recording)).bit_length()
    known = np.fft.rfft(sound, size)
    cross = np.fft.rfft(recording, size) * known.conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    # Every pitch counts alike, except those that the sound hardly has.
    weight = np.abs(known) / (np.abs(known) + 0.1 * np.abs(known).mean() + 1e-12)
    cross = cross / (np.abs(cross) + 1e-12) * weight * (hertz > _BAND[0]) * (hertz < _BAND[1])
    correlation = np.fft.irfft(cross, size)
    searched = correlation.take(np.arange(earliest, latest + 1), mode="wrap")
    peak = earliest + int(searched.argmax())
    spread = np.sqrt(np.square(correlation).sum() / max(len(sound), len(recording)))
    start, turns = float(peak), 2 * np.pi * hertz / RATE
    for _ in range(3):  # Newton's method, to the top of the peak.
        turned = cross * np.exp(1j * turns * start)
        start -= float(np.clip((turns * turned.imag).sum() / ((turns**2 * turned.real).sum() + 1e-12), -0.4, 0.4))
    return Match(start, float(searched.max() / (spread + 1e-12)))


def delayed(sound: Samples, fraction: float) -> Samples:
    """Later by part of a sample."""
    size = 1 << (len(sound) + 64).bit_length()
    shift = np.exp(-2j * np.pi * np.fft.rfftfreq(size) * fraction)
    return np.fft.irfft(np.fft.rfft(sound, size) * shift, size)[: len(sound) + 1].astype(np.float32)


def explained_by(sound: Samples, recording: Samples) -> float:
    """The share of the recording's power that some room could have made of the sound. They start together."""
    known, heard = (
        np.fft.rfft(np.lib.stride_tricks.sliding_window_view(each, FRAME)[:: FRAME // 2] * np.hanning(FRAME)).T
        for each in (np.pad(sound, ((_ECHOES - 1) * FRAME // 2, 0)), recording)
    )
    echoes = np.lib.stride_tricks.sliding_window_view(known, _ECHOES, axis=1)
    turned = echoes.conj().transpose(0, 2, 1)
    steadying = np.eye(_ECHOES) * (0.01 * np.square(np.abs(known)).sum(axis=1) + 1e-9)[:, None, None]
    # Not the @ operator, whose double-precision code in OpenBLAS has crashed on some processors.
    together, towards = np.einsum("pet,ptf->pef", turned, echoes), np.einsum("pet,pt->pe", turned, heard)
    room = np.linalg.solve(together + steadying, towards[..., None])[..., 0]
    left = heard - np.einsum("pte,pe->pt", echoes, room)
    return float(1 - np.square(np.abs(left)).sum() / (np.square(np.abs(heard)).sum() + 1e-12))
