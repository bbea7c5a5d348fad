"""Works out the stored padding, by running the encoder over its whole 30 seconds for a few short sounds."""

from pathlib import Path

import numpy as np
import soundfile
from safetensors.numpy import save_file

from accessible_cards.voice.network import Arrays, Network
from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.encoder import EXACT_FRAMES, HEAD_SIZE
from accessible_cards.voice.whisper.spectrogram import followed_by_silence, log_mel

CALIBRATION = Path(__file__).with_name("calibration.flac")
"""A few words in a synthetic voice, one to a channel."""
_CLUSTERS = 96
_ROUNDS = 8


def write_padding(model: Path, positions: Samples, bands: int) -> None:
    network = Network(model / "encoder.onnx", threads=1)
    heads = positions.shape[1] // HEAD_SIZE
    inputs = {
        name: np.zeros((1, 1, 1) if name.endswith("bias") else (heads, 0, HEAD_SIZE), np.float32)
        for name in network.inputs
    }
    sounds = soundfile.read(CALIBRATION, dtype="float32")[0].T
    mean: Arrays = {}
    for sound in sounds:
        spectrogram = followed_by_silence(log_mel(np.trim_zeros(sound), bands), 2 * len(positions))
        outputs = network(inputs | {"spectrogram": spectrogram[None], "positions": positions})
        mean = {
            name: np.asarray(mean.get(name, 0) + values / len(sounds), np.float32) for name, values in outputs.items()
        }
    stored = {"positions": positions, "bands": np.array([bands], np.float32)}
    for layer in {name.split(".")[0] for name in mean if "." in name}:
        by_head = map(_summary, mean[f"{layer}.new_keys"], mean[f"{layer}.new_values"])
        for kind, parts in zip(("keys", "values", "bias"), zip(*by_head, strict=True), strict=True):
            stored[f"{layer}.{kind}"] = np.stack(parts).astype(np.float32)
    save_file(stored, model / "padding.safetensors")


def _summary(keys: Samples, values: Samples) -> tuple[Samples, Samples, Samples]:
    """The first frames as they are, then k-means clusters, each with the log of its size as its bias."""
    later = keys[EXACT_FRAMES:]
    centres = later[np.linspace(0, len(later) - 1, _CLUSTERS).astype(int)]
    for _ in range(_ROUNDS):
        nearest = (np.square(centres).sum(axis=1) - 2 * later @ centres.T).argmin(axis=1)
        members = np.eye(_CLUSTERS, dtype=np.float32)[nearest].T
        sizes = members.sum(axis=1)
        shares = members / np.maximum(sizes, 1)[:, None]
        centres = shares @ later
    return (
        np.vstack([keys[:EXACT_FRAMES], centres]),
        np.vstack([values[:EXACT_FRAMES], shares @ values[EXACT_FRAMES:]]),
        np.pad(np.log(sizes + 1e-20), (EXACT_FRAMES, 0))[None],
    )
