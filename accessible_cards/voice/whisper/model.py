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
_FIRST_RELEASE_FILES = ("config.json", "vocabulary.json", "model.bin")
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
        kept = _kept_folder(None)
        return bool(_named_folder(options) or is_whole(kept) or first_release_model(kept.parent))
    except VoiceError:
        return False


def ready_model(options: VoiceOptions, preparer: Worker, on_notice: Callable[[Notice], None]) -> Path:
    """The converted model's folder. Only if it is absent or damaged is anything downloaded or converted."""
    named = _named_folder(options)
    if named and holds(named, _CONVERTED_FILES):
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


def first_release_model(cache: Path) -> Path | None:
    """It has all that is needed, and saves a second download."""
    folder = cache / "whisper-base-v1"
    return folder if is_whole(folder, _FIRST_RELEASE_FILES) else None


def seal(folder: Path) -> None:
    """Written last, so a folder without it was never finished."""
    (folder / _SEAL).write_text(json.dumps(_checksums(folder, _CONVERTED_FILES)), encoding="utf-8")


def is_whole(folder: Path, names: tuple[str, ...] = _CONVERTED_FILES) -> bool:
    try:
        return bool(json.loads((folder / _SEAL).read_bytes()) == _checksums(folder, names))
    except (OSError, ValueError):
        return False


def _checksums(folder: Path, names: tuple[str, ...]) -> dict[str, int]:
    checksums = dict.fromkeys(names, 0)
    for name in names:
        with (folder / name).open("rb") as file:
            while block := file.read(1 << 20):
                checksums[name] = zlib.crc32(block, checksums[name])
    return checksums


def _named_folder(options: VoiceOptions) -> Path | None:
    name = options.model_folder or os.environ.get("ACCESSIBLE_CARDS_MODEL")
    if not name:
        return None
    folder = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 - Path's own raises for an unknown user
    if any(holds(folder, names) for names in (_CONVERTED_FILES, PUBLISHED_FILES, _FIRST_RELEASE_FILES)):
        return folder
    raise VoiceError(
        f"There is no speech model in {name}. It needs Whisper's files {', '.join(PUBLISHED_FILES)}. "
        "Put them there, or name no folder and I will download the model."
    )


def holds(folder: Path, names: tuple[str, ...]) -> bool:
    return all(os.path.isfile(folder / name) for name in names)  # noqa: PTH113 - Path's own can raise


def _kept_folder(named: Path | None) -> Path:
    name = "whisper-base"
    if named:
        weights = (named / ("model.safetensors" if holds(named, PUBLISHED_FILES) else "model.bin")).stat()
        name = f"own-{zlib.crc32(os.fsencode(f'{named} {weights.st_size} {weights.st_mtime_ns}')):08x}"
    return cache_folder() / f"{name}-v{_FORMAT}"
