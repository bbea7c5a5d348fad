"""The one form that sound takes inside voice input (16 kHz, mono, floats from -1 to 1), and its level."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
WIDTH = 2
"""Bytes in a sample, as SpeechRecognition holds it."""
FRAME = 512
"""Samples that the detector takes at a time."""
FRAME_SECONDS = FRAME / RATE
_FULL_SCALE = 32_768


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


def to_pcm(samples: Samples) -> bytes:
    return np.clip(samples * _FULL_SCALE, -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2").tobytes()


def whole_frames(samples: Samples) -> Samples:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)


def decibels(samples: Samples) -> float:
    """Mean power against full scale."""
    return float(10 * np.log10(np.mean(np.square(samples)) + 1e-12))
