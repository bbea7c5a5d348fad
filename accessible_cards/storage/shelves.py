"""Where saves lie. Finished and damaged ones have their own folders, so they never slow the menu."""

import os
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from accessible_cards.storage.locks import Lock
from accessible_cards.system.files import write_atomically
from accessible_cards.system.home import home_folder


def saves_folder() -> Path:
    return home_folder() / "saves"


def new_save_path(folder: Path) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{os.urandom(4).hex()}.jsonl"


def keep_aside(path: Path, data: bytes) -> None:
    """Copy a damaged save whole. It is named by its contents, so later damage never replaces it."""
    write_atomically(path.parent / "damaged" / f"{path.stem}-{zlib.crc32(data):08x}.jsonl", data)


def shelve_finished(path: Path, lock: Lock) -> None:
    """Move a finished save, whose lock is held. If that fails it is tried again at the next listing."""
    with suppress(OSError):
        shelf = path.parent / "finished"
        shelf.mkdir(exist_ok=True)
        target = shelf / path.name
        path.rename(new_save_path(shelf) if target.exists() else target)
        lock.discard()
