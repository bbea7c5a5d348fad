"""Makes every cue in this folder: `python sounds/make_sounds.py`.

The cues are struck notes and brushes of noise. Both die away from the start, and neither has a voice's
gliding pitch or vowels, so that a recogniser does not make words of them. Each has its own rhythm or
tune, so none depends on pitch alone, and little lies above 4 kHz, where hearing fades with age.
"""

import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Samples = NDArray[np.float64]

# Overtones, as (multiple of the pitch, strength).
WOOD = ((1, 1.0), (3.9, 0.1))
BELL = ((1, 1.0), (2, 0.18), (3, 0.05))
PURE = ((1, 1.0),)
KNOCK = ((1, 1.0), (1.6, 0.6), (2.7, 0.35))

# One pentatonic scale, so that cues which overlap still agree.
G3, E4, G4, A4, C5, D5, E5, G5, A5, C6, E6 = (
    440 * 2 ** (step / 12) for step in (-14, -5, -2, 0, 3, 5, 7, 10, 12, 15, 19)
)


def shape(seconds: float, attack: float, decay: float) -> Samples:
    """Rises and ends smoothly, so that nothing clicks."""
    time = np.arange(round(seconds * RATE)) / RATE
    rise = np.sin(np.pi / 2 * np.minimum(time / attack, 1)) ** 2
    end = np.minimum((time[-1] - time) / (seconds / 4), 1)
    return np.asarray(rise * np.exp(-decay * time / seconds) * end)


def note(pitch: float, seconds: float, overtones: tuple[tuple[float, float], ...] = WOOD) -> Samples:
    time = np.arange(round(seconds * RATE)) / RATE
    parts = [
        strength * np.sin(2 * np.pi * pitch * multiple * time) * shape(seconds, 0.004, 3 + multiple)
        for multiple, strength in overtones
    ]
    return np.asarray(np.sum(parts, axis=0))


def brush(centre: float, seconds: float, attack: float = 0.003, seed: int = 0) -> Samples:
    """Card on cloth: noise about an octave wide."""
    envelope = shape(seconds, attack, 4)
    # RandomState's numbers are the same in every NumPy.
    spectrum = np.fft.rfft(np.random.RandomState(seed).standard_normal(len(envelope)))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(len(envelope), 1 / RATE), 1) / centre)
    noise = np.fft.irfft(spectrum * np.exp(-((octaves / 0.7) ** 2)), len(envelope))
    return np.asarray(noise / np.abs(noise).max() * envelope)


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part is its start in seconds, and its sound."""
    whole = np.zeros(max(round(start * RATE) + len(sound) for start, sound in parts))
    for start, sound in parts:
        whole[round(start * RATE) :][: len(sound)] += sound
    return whole


def series(step: float, *sounds: Samples) -> Samples:
    return mix(*((index * step, sound) for index, sound in enumerate(sounds)))


def cues() -> dict[str, tuple[Samples, float]]:
    """Each sound and its peak in decibels. The more often one is heard, the quieter it is."""
    riffle = (brush(1900 + 20 * n, 0.03, seed=n) * np.sin(np.pi * (n + 2) / 22) for n in range(19))
    return {
        "deal": (series(0.09, *(brush(1900, 0.07, seed=n) for n in range(4))), -10),
        "lay": (mix((0, brush(1200, 0.08)), (0.004, 0.5 * note(G3, 0.07, KNOCK))), -9),
        "shuffle": (series(0.028, *riffle), -10),
        "pick-up": (mix((0, brush(1300, 0.14)[::-1]), (0.1, brush(2200, 0.12, 0.03, seed=1))), -11),
        "your-turn": (series(0.1, note(G5, 0.2, BELL), note(C6, 0.3, BELL)), -12),
        "refusal": (series(0.11, note(G4, 0.1), note(G4, 0.13)), -8),
        "life-lost": (series(0.15, note(E5, 0.25), note(C5, 0.25), note(A4, 0.4)), -9),
        "peg": (mix((0, note(D5, 0.04, KNOCK)), (0.055, note(A5, 0.05, KNOCK))), -11),
        "win": (series(0.12, *(note(p, 0.35, BELL) for p in (C5, E5, G5)), note(C6, 0.7, BELL)), -8),
        "total": (note(E4, 0.24, BELL), -11),
        "playable": (note(E6, 0.08, PURE), -16),
        "mark": (mix((0, note(C5, 0.06)), (0, 0.4 * brush(2400, 0.02))), -12),
        "call": (series(0.07, note(A5, 0.08, BELL), note(A5, 0.08, BELL), note(A5, 0.2, BELL)), -11),
        "listening-on": (series(0.05, *(note(p, 0.09, PURE) for p in (G4, D5, G5))), -11),
        "listening-off": (series(0.05, *(note(p, 0.09, PURE) for p in (G5, D5, G4))), -11),
    }


def write_all(folder: Path) -> None:
    for name, (sound, peak) in cues().items():
        samples = np.round(sound / np.abs(sound).max() * 10 ** (peak / 20) * 32767).astype(np.int16)
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples.tobytes())


if __name__ == "__main__":
    write_all(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
