import json
import shutil
import socket

import numpy as np
import platformdirs
import pytest
from safetensors.numpy import save_file

from accessible_cards.system.worker import Worker
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.sound import RATE
from accessible_cards.voice.whisper.decoder import Decoder, Tree
from accessible_cards.voice.whisper.encoder import Encoder
from accessible_cards.voice.whisper.model import PREPARER, PUBLISHED_FILES, is_whole, model_is_present, ready_model
from accessible_cards.voice.whisper.spectrogram import SILENCE, log_mel
from accessible_cards.voice.whisper.tokens import Tokens
from tests.support.speech_clips import quiet


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("ACCESSIBLE_CARDS_MODEL", raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def published(tmp_path):
    """Whisper's files, for a model with one narrow layer a side, four tokens and random weights."""
    folder = tmp_path / "my model"
    folder.mkdir()
    config = {"suppress_tokens": [1], "encoder_layers": 1, "decoder_layers": 1}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = {"model": {"vocab": {"a": 0, "b": 1, "c": 2}}, "added_tokens": [{"content": "<|endoftext|>", "id": 3}]}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    shapes = {"encoder.conv1": (64, 80, 3), "encoder.conv2": (64, 64, 3), "decoder.embed_tokens": (4, 64)}
    for side, attentions in (("encoder", ["self_attn"]), ("decoder", ["self_attn", "encoder_attn"])):
        layer = f"{side}.layers.0"
        shapes |= {f"{side}.embed_positions": (300, 64), f"{side}.layer_norm": (64,)}
        shapes |= {f"{layer}.fc1": (64, 64), f"{layer}.fc2": (64, 64), f"{layer}.final_layer_norm": (64,)}
        for attention in attentions:
            shapes |= {f"{layer}.{attention}.{part}_proj": (64, 64) for part in ("q", "k", "v", "out")}
            shapes |= {f"{layer}.{attention}_layer_norm": (64,)}
    random = np.random.default_rng(0)
    made = {f"model.{name}.weight": random.normal(0, 0.3, shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(made | {f"model.{name}.bias": np.zeros(64, np.float32) for name in shapes}, folder / "model.safetensors")
    return folder


def prepared(folder=""):
    notices = []
    model = ready_model(VoiceOptions(model_folder=str(folder)), Worker(PREPARER), notices.append)
    return model, " ".join(notice.text for notice in notices)


def test_a_named_folder_is_converted_once_and_left_as_it_was(cache, published):
    model, said = prepared(published)
    assert model.parent == cache
    assert said == "Preparing the speech model."
    assert prepared(published) == (model, "")
    assert {file.name for file in published.iterdir()} == set(PUBLISHED_FILES)


def test_the_environment_can_name_the_folder(cache, published, monkeypatch):
    assert not model_is_present(VoiceOptions())
    monkeypatch.setenv("ACCESSIBLE_CARDS_MODEL", str(published))
    assert model_is_present(VoiceOptions())


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-1] + b"?"])
def test_a_damaged_model_is_noticed_and_made_again(cache, published, damage):
    model, _ = prepared(published)
    (model / "decoder.onnx").write_bytes(damage((model / "decoder.onnx").read_bytes()))
    assert not is_whole(model)
    assert "damaged" in prepared(published)[1]
    assert is_whole(model)


def test_a_folder_with_no_model_is_named(cache, tmp_path):
    with pytest.raises(VoiceError, match=r"no speech model in .*nothing here.*model\.safetensors"):
        prepared(tmp_path / "nothing here")


@pytest.mark.parametrize("name", PUBLISHED_FILES)
def test_damaged_files_in_a_named_folder_are_reported(cache, published, name):
    (published / name).write_bytes(b"<html>")
    with pytest.raises(VoiceError, match="damaged, or are not Whisper's"):
        prepared(published)


def test_a_cache_that_cannot_be_written_is_reported(cache, published):
    cache.write_text("in the way")
    with pytest.raises(VoiceError, match=r"could not be saved .* because a file is in the way of the folder\.$"):
        prepared(published)


def test_a_download_that_fails_gives_its_size_its_cause_and_the_way_on(cache, monkeypatch):
    notices = []
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(VoiceError, match=r"out of reach\. Check the internet"):
            ready_model(VoiceOptions(), Worker(PREPARER), notices.append)
    assert "293 megabytes" in notices[0].text


def test_once_the_model_is_there_nothing_is_started_that_could_fetch_it(model, cache):
    shutil.copytree(model, cache / model.name)
    assert ready_model(VoiceOptions(), None, None) == cache / model.name


def test_tokens_are_the_publishers(model):
    tokens = Tokens(model)
    published_ids = [9264, 36543, 13, 8087, 3016, 311, 1261, 11, 7699, 12, 27583, 25, 47757, 0]
    assert tokens.encode(" Snorum. Priya's turn, twenty-three: 104!") == published_ids
    assert tokens.decode(tokens.encode(" Zoë, 李 <|en|>")) == " Zoë, 李 <|en|>"


def test_a_tone_lands_in_its_band_however_loud_it_is():
    tone = np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE).astype(np.float32)
    levels = log_mel(tone, 80)
    assert levels.dtype == np.float32
    assert levels[:, 50].argmax() == 26
    assert levels.min() == pytest.approx(SILENCE)
    assert log_mel(tone / 100, 80) == pytest.approx(levels, abs=0.01)


def test_a_transcript_scores_the_same_in_a_tree_as_on_its_own(cache, published):
    model, _ = prepared(published)
    heard, decoder = Encoder(model, 1)(quiet(0.5)).for_decoder, Decoder(model, 1)
    prompt, _ = decoder.remember([2, 0], heard)
    tree = Tree(decoder, heard, prompt, [0])
    tree.grow([(0, 0), (2,)])
    tree.grow([(0, 2, 2), (2, 0, 2)])
    _, alone = decoder.remember([2, 0, 0, 2, 0, 2], heard)
    assert tree.following[2, 0, 2] == pytest.approx(alone, abs=0.05)
    assert tree.following[0, 2] != pytest.approx(alone, abs=0.05)
