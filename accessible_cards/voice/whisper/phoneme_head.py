"""A small network on Whisper's encoder that says how well any words fit a sound, phoneme by phoneme.

It was trained through rooms and noise by tools/train_phoneme_head.py, which credits its sources.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from accessible_cards.voice.pronunciation import PHONEMES, sounds
from accessible_cards.voice.sound import Samples

TRAINED = Path(__file__).with_name("phoneme_head.safetensors")
REACHES = (1, 2, 4)
"""How many steps to either side each layer looks."""
BLANK = len(PHONEMES)
# No single step may rule a phrase out.
_LEAST_CHANCE = 1e-4


def in_steps(frames: Samples) -> Samples:
    """Pairs of frames as one, so that a step is 40 ms."""
    pairs = frames[: len(frames) // 2 * 2].astype(np.float32).reshape(-1, 2, frames.shape[1])
    return np.asarray(pairs.mean(axis=1), np.float32)


def labels(text: str) -> list[int]:
    return [PHONEMES.index(sound) for sound in sounds(text)]


class PhonemeHead:
    def __init__(self) -> None:
        stored = load_file(TRAINED)
        self.fingerprint = int(stored.pop("fingerprint")[0])
        """Of the only Whisper that it suits."""
        self._weights = {name: values.astype(np.float32) for name, values in stored.items()}

    def __call__(self, steps: Samples) -> Samples:
        """The chance of each phoneme at each step, against that of the likeliest."""
        flow = np.maximum(self._layer("first", (steps - self._weights["mean"]) / self._weights["spread"]), 0)
        for number, reach in enumerate(REACHES):
            padded = np.pad(flow, ((reach, reach), (0, 0)))
            around = np.hstack([padded[: len(flow)], flow, padded[2 * reach :]])
            flow = flow + np.maximum(self._layer(f"middle.{number}", around), 0)
        logits = self._layer("last", flow)
        return np.asarray(np.maximum(np.exp(logits - logits.max(axis=1, keepdims=True)), _LEAST_CHANCE), np.float32)

    def _layer(self, name: str, flow: Samples) -> Samples:
        return flow @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def fits(chances: Samples, texts: tuple[str, ...]) -> Sequence[float]:
    """For each text, the log of its chance summed over every timing: CTC's forward pass."""
    states, may_skip, ends = _states(texts)
    forward = np.zeros((len(texts), states.shape[1] + 2))
    forward[:, 2] = 1
    for step in chances:
        forward[:, 2:] = (forward[:, 2:] + forward[:, 1:-1] + forward[:, :-2] * may_skip) * step[states]
    rows = np.arange(len(texts))
    return [*map(float, np.log(forward[rows, ends + 2] + forward[rows, ends + 1] + 1e-300))]


@lru_cache(maxsize=8)
def _states(texts: tuple[str, ...]) -> tuple[NDArray[np.int_], NDArray[np.bool_], NDArray[np.int_]]:
    """A blank before, between and after the phonemes. It may be skipped unless they are the same."""
    spoken = [labels(text) for text in texts]
    ends = np.array([2 * len(each) for each in spoken], int)
    states = np.full((len(texts), ends.max(initial=0) + 1), BLANK)
    for row, each in zip(states, spoken, strict=True):
        row[1 : 2 * len(each) : 2] = each
    two_before = np.pad(states, ((0, 0), (2, 0)), constant_values=BLANK)[:, :-2]
    return states, (states != BLANK) & (states != two_before), ends
