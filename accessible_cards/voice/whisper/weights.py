"""Whisper's weights, from its publisher's files or from the model that the first release made of them."""

import json
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from safetensors import safe_open

from accessible_cards.voice.sound import Samples

# The publisher's names, as the first release had them. Where it fused layers: which part, and of how many.
_FIRST_RELEASE_NAMES = {
    "embed_tokens": ("embeddings", 0, 1),
    "self_attn.q_proj": ("self_attention/linear_0", 0, 3),
    "self_attn.k_proj": ("self_attention/linear_0", 1, 3),
    "self_attn.v_proj": ("self_attention/linear_0", 2, 3),
    "self_attn.out_proj": ("self_attention/linear_1", 0, 1),
    "self_attn_layer_norm": ("self_attention/layer_norm", 0, 1),
    "encoder_attn.q_proj": ("attention/linear_0", 0, 1),
    "encoder_attn.k_proj": ("attention/linear_1", 0, 2),
    "encoder_attn.v_proj": ("attention/linear_1", 1, 2),
    "encoder_attn.out_proj": ("attention/linear_2", 0, 1),
    "encoder_attn_layer_norm": ("attention/layer_norm", 0, 1),
    "fc1": ("ffn/linear_0", 0, 1),
    "fc2": ("ffn/linear_1", 0, 1),
    "final_layer_norm": ("ffn/layer_norm", 0, 1),
}
_FIRST_RELEASE_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2")


@dataclass(frozen=True)
class Weights:
    get: Callable[[str], Samples]
    """By the publisher's name, such as "encoder.conv1.weight"."""
    layers: dict[str, int]
    """Of the "encoder" and of the "decoder"."""
    tokens: list[str]
    suppressed: list[int]


def published(folder: Path) -> Weights:
    config = json.loads((folder / "config.json").read_bytes())
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    file: Any = safe_open(folder / "model.safetensors", framework="numpy")
    return Weights(
        lambda name: np.asarray(file.get_tensor(f"model.{name}"), np.float32),
        {side: config[f"{side}_layers"] for side in ("encoder", "decoder")},
        sorted(ids, key=ids.__getitem__),
        config["suppress_tokens"],
    )


def first_release(folder: Path) -> Weights:
    """That is CTranslate2's format, in which a matrix is 8 bits with a scale for each row."""
    with (folder / "model.bin").open("rb") as file:
        stored = _variables(file)

    def get(name: str) -> Samples:
        side, *path, kind = name.split(".")
        if path == ["embed_positions"]:
            return np.asarray(stored[f"{side}/position_encodings/encodings"], np.float32)
        if path[0] == "layers":
            side, path = f"{side}/layer_{path[1]}", path[2:]
        old, part, parts = _FIRST_RELEASE_NAMES.get(".".join(path), (path[0], 0, 1))
        kind = {"weight": "gamma", "bias": "beta"}[kind] if old.endswith("norm") else kind
        values = stored[f"{side}/{old}/{kind}"].astype(np.float32)
        scales = stored.get(f"{side}/{old}/{kind}_scale", np.float32(1))
        return np.asarray(np.split((values.T / scales).T, parts)[part], np.float32)

    return Weights(
        get,
        {
            side: sum(bool(re.fullmatch(f"{side}/.*/ffn/layer_norm/beta", name)) for name in stored)
            for side in ("encoder", "decoder")
        },
        json.loads((folder / "vocabulary.json").read_bytes()),
        json.loads((folder / "config.json").read_bytes())["suppress_ids"],
    )


def _variables(file: IO[bytes]) -> dict[str, Any]:
    def number(kind: str) -> int:
        return int(struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0])

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, model, _revision = number("I"), text(), number("I")
    if model != "WhisperSpec":
        raise ValueError("it is not Whisper")
    variables = {}
    for _ in range(number("I")):
        name, shape = text(), [number("I") for _ in range(number("B"))]
        kind = _FIRST_RELEASE_TYPES[number("B")]
        variables[name] = np.frombuffer(file.read(number("I")), kind).reshape(shape)
    return variables
