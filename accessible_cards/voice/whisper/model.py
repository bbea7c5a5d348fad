"""Where the speech model is kept, and whether it is whole."""

import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path

from accessible_cards.system.causes import cause_of
from accessible_cards.system.home import cache_folder
from accessible_cards.system.log import SEE_LOG
from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.voice.events import Notice, VoiceError
from accessible_cards.voice.options import VoiceOptions

PREPARER = "accessible_cards.voice.whisper.preparation:Preparer"
PUBLISHED_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_CONVERTED_FILES = (
    "encoder.onnx",
    "decoder.onnx",
    "padding.safetensors",
    "embeddings.npy",
    "extras.npz",
    "vocabulary.json",
)
_SEAL = "checksums.json"
_FORMAT = 2
_SETTING_UP_TIMEOUT = 3600


def model_is_present(options: VoiceOptions) -> bool:
    """Whether voice input can start without a download."""
    try:
        return bool(_named_folder(options) or is_whole(_kept_folder(None)))
    except VoiceError:
        return False


def ready_model(options: VoiceOptions, preparer: Worker, on_notice: Callable[[Notice], None]) -> Path:
    """The converted model's folder. Only if it is absent or damaged is anything downloaded or converted."""
    named = _named_folder(options)
    if named and _holds(named, _CONVERTED_FILES):
        return named
    kept = _kept_folder(named)
    if is_whole(kept):
        return kept
    try:
        news = preparer.call("prepare", kept, named, timeout=_SETTING_UP_TIMEOUT)
        while news:
            on_notice(Notice(news))
            news = preparer.receive(_SETTING_UP_TIMEOUT)
    except WorkerError as error:
        raise VoiceError(cause_of(error).explain("The speech model could not be prepared", SEE_LOG)) from None
    finally:
        preparer.end()
    return kept


def seal(folder: Path) -> None:
    """Written last, so a folder without it was never finished."""
    (folder / _SEAL).write_text(json.dumps(_checksums(folder)), encoding="utf-8")


def is_whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _SEAL).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    return {name: zlib.crc32((folder / name).read_bytes()) for name in _CONVERTED_FILES}


def _named_folder(options: VoiceOptions) -> Path | None:
    name = options.model_folder or os.environ.get("ACCESSIBLE_CARDS_MODEL")
    if not name:
        return None
    folder = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 - Path's own raises for an unknown user
    if _holds(folder, _CONVERTED_FILES) or _holds(folder, PUBLISHED_FILES):
        return folder
    raise VoiceError(
        f"There is no speech model in {name}. It needs Whisper's files {', '.join(PUBLISHED_FILES)}. "
        "Put them there, or name no folder and I will download the model."
    )


def _holds(folder: Path, names: tuple[str, ...]) -> bool:
    return all(os.path.isfile(folder / name) for name in names)  # noqa: PTH113 - Path's own can raise


def _kept_folder(named: Path | None) -> Path:
    name = "whisper-base"
    if named:
        weights = (named / "model.safetensors").stat()
        name = f"own-{zlib.crc32(os.fsencode(f'{named} {weights.st_size} {weights.st_mtime_ns}')):08x}"
    return cache_folder() / f"{name}-v{_FORMAT}"
