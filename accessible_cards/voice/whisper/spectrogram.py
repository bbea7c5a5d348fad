"""The spectrogram that Whisper was trained on, at a fixed level so that its silence is always the same."""

from functools import cache

import numpy as np

from accessible_cards.voice.sound import RATE, Samples

_PEAK = 1.3
SILENCE = _PEAK - 2
_WINDOW = 400
_HOP = 160
_TAPER = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)


def log_mel(samples: Samples, bands: int) -> Samples:
    """Bands by steps of 10 ms. All in float32: a float64 product has crashed OpenBLAS on some processors."""
    padded = np.pad(samples.astype(np.float32), (_WINDOW // 2, _WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP]
    power = np.square(np.abs(np.fft.rfft(windows * _TAPER))).astype(np.float32)
    levels = np.log10(np.maximum(_filters(bands) @ power.T, 1e-14)) / 4
    return np.asarray(np.maximum(levels - levels.max() + _PEAK, SILENCE), np.float32)


def followed_by_silence(spectrogram: Samples, steps: int) -> Samples:
    return np.pad(spectrogram, ((0, 0), (0, steps - spectrogram.shape[1])), constant_values=SILENCE)


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear to 1 kHz (15 mels) and then logarithmic."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / growth, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * growth))[:, None]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.maximum(0, np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)))
    return np.asarray(triangles * 2 / (high - low), np.float32)
