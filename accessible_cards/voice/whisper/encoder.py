"""Whisper's encoder, run on the spoken part alone.

Whisper expects 30 seconds, and all but the first few are the same silence every time. So the attention keys and
values of that silence are stored: exactly for the first frames, and as clusters beyond them.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from accessible_cards.voice.network import Arrays, Network
from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.spectrogram import followed_by_silence, log_mel

HEAD_SIZE = 64
EXACT_FRAMES = 130
"""A frame is 20 ms."""
UNSEEN = np.float32(-1e4)
_SILENT_FRAMES_ENCODED = 6


@dataclass(frozen=True)
class Encoded:
    frames: Samples
    """Of the sound itself: the state of a middle layer beside that of the last."""
    for_decoder: Arrays


class Encoder:
    def __init__(self, model: Path, threads: int) -> None:
        self._network = Network(model / "encoder.onnx", threads)
        self._padding: Arrays = load_file(model / "padding.safetensors")
        self._positions = self._padding.pop("positions")
        self._bands = int(self._padding.pop("bands")[0])

    def __call__(self, samples: Samples) -> Encoded:
        spectrogram = log_mel(samples, self._bands)
        spoken = (spectrogram.shape[1] + 1) // 2
        length = spoken + _SILENT_FRAMES_ENCODED
        replaced = min(length, EXACT_FRAMES)
        inputs = {name: values for name, values in self._padding.items() if name.startswith("own")}
        for name in [name for name in inputs if name.endswith("bias")]:
            inputs[name] = np.pad(inputs[name], ((0, 0), (0, 0), (0, length)))
            inputs[name][..., :replaced] = UNSEEN
        inputs["spectrogram"] = followed_by_silence(spectrogram, 2 * length)[None]
        outputs = self._network(inputs | {"positions": self._positions[:length]})
        for_decoder = {
            name: np.pad(stored[..., replaced:], ((0, 0), (0, 0), (length, 0)))
            if name.endswith("bias")
            else np.concatenate([outputs[name.replace(".", ".new_")], stored[:, replaced:]], axis=1)
            for name, stored in self.silence.items()
        }
        return Encoded(np.hstack([outputs["midway"], outputs["encoded"]])[:spoken], for_decoder)

    @property
    def silence(self) -> Arrays:
        """What the decoder is given for no sound at all."""
        return {name: values for name, values in self._padding.items() if name.startswith("cross")}
