"""Turns Whisper as its publisher ships it into a CTranslate2 model, with numpy alone.

CTranslate2's own converter needs PyTorch, which is ten times the size of the model.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs.whisper_spec import WhisperSpec
from safetensors import safe_open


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
