"""Downloads Whisper base from its publisher, and converts it for ONNX Runtime.

Converting takes more memory than all the rest of the game, so this runs in a worker process, which gives that back.
"""

import json
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from filelock import FileLock
from safetensors import SafetensorError

from accessible_cards.system.causes import DISK_FULL, cause_of
from accessible_cards.system.download import DownloadError, Published, download, on_the_hub
from accessible_cards.system.files import make_folder, reason
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.whisper.graphs import in_8_bits, write_decoder, write_encoder
from accessible_cards.voice.whisper.model import is_whole, seal
from accessible_cards.voice.whisper.padding import write_padding
from accessible_cards.voice.whisper.weights import Weights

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
            make_folder(kept.parent)
            with FileLock(kept.with_suffix(".lock")):
                if not is_whole(kept):  # Another copy of the game may have got there first.
                    yield from _make(kept, named)
        except DownloadError as error:
            raise VoiceError(
                f"The speech model could not be downloaded: {error}. {error.remedy} "
                "Turning voice on tries again. The keys still work."
            ) from error
        except OSError as error:
            cause = cause_of(error)
            if cause.clause and cause != DISK_FULL:
                raise
            remedy = " It needs 400 megabytes free." if cause == DISK_FULL else ""
            raise VoiceError(
                f"The speech model could not be saved in {kept.parent}, because {reason(error)}.{remedy}"
            ) from error


def _make(kept: Path, named: Path | None) -> Iterator[str]:
    if kept.exists():
        yield "The speech model is damaged, so I am making it again."
    downloads = kept.with_name("whisper-base-v1.download")
    source = named or downloads
    if not named:
        size = sum(file.size for file in _FILES)
        yield f"Downloading the speech model, {round(size / 1e6)} megabytes, just this once."
        for per_cent in download(on_the_hub(_REVISION), _FILES, downloads):
            yield f"Speech model: {per_cent} per cent."
    yield "Preparing the speech model."
    try:
        convert(source, kept)
    except (ValueError, LookupError, TypeError, SafetensorError) as error:
        raise VoiceError(
            f"The files in {source} are damaged, or are not Whisper's. "
            "Copy them again, or name no folder and I will download the model."
        ) from error
    shutil.rmtree(downloads, ignore_errors=True)


def convert(source: Path, target: Path) -> None:
    whisper = Weights(source)
    target.mkdir(parents=True, exist_ok=True)
    write_encoder(whisper, target / "encoder.onnx")
    write_decoder(whisper, target / "decoder.onnx")
    write_padding(target, whisper.get("encoder.embed_positions.weight"), whisper.get("encoder.conv1.weight").shape[1])
    embeddings, scales = in_8_bits(whisper.get("decoder.embed_tokens.weight"))
    np.save(target / "embeddings.npy", embeddings)
    np.savez(
        target / "extras.npz",
        scales=scales,
        positions=whisper.get("decoder.embed_positions.weight"),
        fingerprint=zlib.crc32(whisper.get("encoder.layer_norm.bias").tobytes()),
    )
    (target / "vocabulary.json").write_text(json.dumps(whisper.tokens), encoding="utf-8")
    seal(target)
