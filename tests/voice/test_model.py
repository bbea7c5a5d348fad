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
from accessible_cards.voice.whisper.engine import Tokens, log_mel
from accessible_cards.voice.whisper.model import PREPARER, PUBLISHED_FILES, is_whole, model_is_present, ready_model


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("ACCESSIBLE_CARDS_MODEL", raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def published(tmp_path):
    """Whisper's files, for a model with no layers and eight tokens."""
    folder = tmp_path / "my model"
    folder.mkdir()
    config = {"vocab_size": 8, "suppress_tokens": [], "begin_suppress_tokens": []}
    config |= {f"{side}_layers": 0 for side in ("encoder", "decoder")}
    config |= {f"{side}_attention_heads": 1 for side in ("encoder", "decoder")}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = {"model": {"vocab": {"a": 0}}, "added_tokens": [{"content": "<|en|>", "id": 1}]}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    shapes = {"decoder.embed_tokens.weight": (8, 4)}
    for layer in ("encoder.conv1", "encoder.conv2"):
        shapes |= {f"{layer}.weight": (4, 4, 3), f"{layer}.bias": (4,)}
    for side in ("encoder", "decoder"):
        shapes |= {f"{side}.embed_positions.weight": (4, 4)}
        shapes |= {f"{side}.layer_norm.{part}": (4,) for part in ("weight", "bias")}
    weights = {f"model.{name}": np.ones(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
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
    (model / "model.bin").write_bytes(damage((model / "model.bin").read_bytes()))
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
    with pytest.raises(VoiceError, match="could not be saved"):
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
    shutil.copytree(model, cache / "whisper-base-v1")
    assert ready_model(VoiceOptions(), None, None) == cache / "whisper-base-v1"


def test_tokens_are_the_publishers(model):
    tokens = Tokens(model)
    published_ids = [9264, 36543, 13, 8087, 3016, 311, 1261, 11, 7699, 12, 27583, 25, 47757, 0]
    assert tokens.encode(" Snorum. Priya's turn, twenty-three: 104!") == published_ids
    assert tokens.decode(tokens.encode(" Zoë, 李 <|en|>")) == " Zoë, 李 <|en|>"


def test_a_tone_lands_in_its_band_and_the_padding_is_silent():
    tone = np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE).astype(np.float32)
    levels = log_mel(tone, 10, 80)
    assert levels.shape == (80, 1000)
    assert levels[:, 50].argmax() == 26
    assert levels[:, 110:] == pytest.approx(levels.max() - 2)
