"""Whisper's weights, from its publisher's files."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from accessible_cards.voice.sound import Samples


class Weights:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
        ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        self.tokens: list[str] = sorted(ids, key=ids.__getitem__)
        self.layers: dict[str, int] = {side: config[f"{side}_layers"] for side in ("encoder", "decoder")}
        self.suppressed: list[int] = config["suppress_tokens"]
        self._file: Any = safe_open(folder / "model.safetensors", framework="numpy")

    def get(self, name: str) -> Samples:
        """By the publisher's name, such as "encoder.conv1.weight"."""
        return np.asarray(self._file.get_tensor(f"model.{name}"), np.float32)
