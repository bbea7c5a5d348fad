"""Downloads Whisper base from its publisher, and converts it for CTranslate2 with numpy alone.

CTranslate2's own converter needs PyTorch, which is ten times the size of the model. Converting takes more memory
than all the rest of the game, so this runs in a worker process, which gives that back.
"""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs.whisper_spec import WhisperSpec
from filelock import FileLock
from safetensors import SafetensorError, safe_open

from accessible_cards.system.download import DownloadError, Published, download
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.whisper.model import is_whole, seal

_REVISION = "openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb"
_FILES = (
    Published("config.json", 1_983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
    Published("tokenizer.json", 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
    Published("model.safetensors", 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
)


class Preparer:
    def prepare(self, kept: Path, named: Path | None) -> Iterator[str]:
        """Yields news for the player."""
        try:
            kept.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(kept.with_suffix(".lock")):
                if not is_whole(kept):  # Another copy of the game may have got there first.
                    yield from _make(kept, named)
        except DownloadError as error:
            raise VoiceError(
                f"The speech model could not be downloaded: {error}. "
                "Check the internet connection, then turn voice on again. The keys still work."
            ) from error
        except OSError as error:
            raise VoiceError(
                f"The speech model could not be saved: {error.strerror or error}. "
                f"It needs 400 megabytes free in {kept.parent}."
            ) from error


def _make(kept: Path, named: Path | None) -> Iterator[str]:
    if kept.exists():
        yield "The speech model is damaged, so I am making it again."
    published = named or kept.with_suffix(".download")
    if not named:
        size = sum(file.size for file in _FILES)
        yield f"Downloading the speech model, {round(size / 1e6)} megabytes, just this once."
        site = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        for per_cent in download(f"{site}/{_REVISION}", _FILES, published):
            yield f"Speech model: {per_cent} per cent."
    yield "Preparing the speech model."
    try:
        convert(published, kept)
    except (ValueError, KeyError, TypeError, SafetensorError) as error:
        raise VoiceError(
            f"The files in {published} are damaged, or are not Whisper's. "
            "Copy them again, or name no folder and I will download the model."
        ) from error
    seal(kept)
    if not named:
        shutil.rmtree(published, ignore_errors=True)


def convert(published: Path, target: Path) -> None:
    config = json.loads((published / "config.json").read_text(encoding="utf-8"))
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    with safe_open(published / "model.safetensors", framework="numpy") as file:
        weights = _Weights(file)
        weights.fill_encoder(spec.encoder)
        weights.fill_decoder(spec.decoder)
    tokens = _tokens(published / "tokenizer.json", config["vocab_size"])
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.config.lang_ids = [tokens.index("<|en|>")]
    spec.config.alignment_heads = [(config["decoder_layers"] - 1, 0)]
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))


def _tokens(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = json.loads(tokenizer_file.read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens: list[str] = sorted(ids, key=ids.__getitem__)
    timestamps = [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]
    return tokens + timestamps


class _Weights:
    def __init__(self, file: Any) -> None:
        self._file = file

    def fill_encoder(self, encoder: Any) -> None:
        self._linear(encoder.conv1, "encoder.conv1")
        self._linear(encoder.conv2, "encoder.conv2")
        self._stack(encoder, "encoder")

    def fill_decoder(self, decoder: Any) -> None:
        decoder.embeddings.weight = decoder.projection.weight = self._get("decoder.embed_tokens.weight")
        self._stack(decoder, "decoder")
        for number, layer in enumerate(decoder.layer):
            name = f"decoder.layers.{number}.encoder_attn"
            query, key_and_value, out = layer.attention.linear
            self._linear(query, f"{name}.q_proj")
            self._linear(key_and_value, f"{name}.k_proj", f"{name}.v_proj")
            self._linear(out, f"{name}.out_proj")
            self._norm(layer.attention.layer_norm, f"{name}_layer_norm")

    def _stack(self, stack: Any, side: str) -> None:
        stack.position_encodings.encodings = self._get(f"{side}.embed_positions.weight")
        self._norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            fused, out = layer.self_attention.linear
            self._linear(fused, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
            self._linear(out, f"{name}.self_attn.out_proj")
            self._norm(layer.self_attention.layer_norm, f"{name}.self_attn_layer_norm")
            self._linear(layer.ffn.linear_0, f"{name}.fc1")
            self._linear(layer.ffn.linear_1, f"{name}.fc2")
            self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's key projections have no bias."""
        weights = [self._get(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self._get(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._get(f"{name}.weight"), self._get(f"{name}.bias")

    def _get(self, name: str) -> Any:
        return np.asarray(self._file.get_tensor(f"model.{name}"), np.float32)
