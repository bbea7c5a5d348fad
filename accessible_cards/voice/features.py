"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np

from accessible_cards.voice.sound import RATE, Samples

_WINDOW = 400
_HOP = 160


def log_mel(samples: Samples, seconds: float, bands: int) -> Samples:
    """Bands by steps, followed by silence up to `seconds`."""
    steps = int(seconds * RATE / _HOP)
    padded = np.pad(samples, (_WINDOW // 2, _WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:steps]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    levels = np.full((bands, steps), -10, np.float32)
    levels[:, : len(power)] = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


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
