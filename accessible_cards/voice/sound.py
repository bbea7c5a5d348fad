"""The one form that sound takes inside voice input (16 kHz, mono, floats from -1 to 1), its level and its noise."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
FRAME = 512
"""Samples that the detector takes at a time."""
FRAME_SECONDS = FRAME / RATE
_FULL_SCALE = 32_768
_WINDOW = 512
_HOP = 128
_LEAST_GAIN = 0.25
_OVER_SUBTRACTION = 1.5
# The first fifth of a second is the room before anyone spoke.
_ROOM_STEPS = slice(4, 28)
_ROOM_FRAMES = 7
_NOISY_DECIBELS = 20
_QUIET_DECIBELS = 35


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


def to_pcm(samples: Samples) -> bytes:
    return np.clip(samples * _FULL_SCALE, -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2").tobytes()


def whole_frames(samples: Samples) -> Samples:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)


def decibels(samples: Samples) -> float:
    """Mean power against full scale."""
    return float(10 * np.log10(np.mean(np.square(samples)) + 1e-12))


def noisiness(samples: Samples) -> float:
    """From 0, where the voice stands well clear of the room, to 1."""
    levels = [decibels(frame) for frame in whole_frames(samples)]
    above_room = max(levels) - np.median(levels[:_ROOM_FRAMES])
    return float(np.interp(above_room, (_NOISY_DECIBELS, _QUIET_DECIBELS), (1, 0)))


def without_noise(samples: Samples) -> Samples:
    """Spectral subtraction, kept gentle because Whisper minds its artefacts more than it minds noise."""
    taper = np.sqrt(np.hanning(_WINDOW + 1)[:-1])
    padded = np.pad(samples, _WINDOW)
    spectra = np.fft.rfft(np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP] * taper)
    power = np.abs(spectra) ** 2
    smoothed = (power + np.roll(power, 1, axis=0) + np.roll(power, -1, axis=0)) / 3
    kept = 1 - _OVER_SUBTRACTION * power[_ROOM_STEPS].mean(axis=0) / (smoothed + 1e-12)
    pieces = np.fft.irfft(spectra * np.sqrt(np.maximum(kept, _LEAST_GAIN**2))) * taper
    cleaned = np.zeros(len(padded), np.float32)
    for step, piece in enumerate(pieces):
        cleaned[step * _HOP : step * _HOP + _WINDOW] += piece
    return cleaned[_WINDOW:-_WINDOW] * np.float32(2 * _HOP / _WINDOW)
