"""Somewhere for a speech engine to write its file, even when the temporary folder's disk is full."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from accessible_cards.system.home import home_folder

# The longest piece, at the slowest rate, with some to spare.
_BYTES_NEEDED = 3_000_000


def temporary_disk_is_full() -> bool:
    return _is_full(_usual_folder())


@contextlib.contextmanager
def scratch_file() -> Iterator[Path]:
    """Room is checked first, since engines hang or write half a file when it runs out."""
    folder: str | None = None
    if temporary_disk_is_full():
        if sys.platform == "linux":
            with os.fdopen(os.memfd_create("speech"), "rb") as in_memory:
                yield Path(f"/proc/self/fd/{in_memory.fileno()}")
            return
        if home_folder().is_dir() and not _is_full(str(home_folder())):
            folder = str(home_folder())
    with tempfile.TemporaryDirectory(prefix="accessible-cards-", dir=folder, ignore_cleanup_errors=True) as made:
        yield Path(made, "speech.wav")


def _usual_folder() -> str:
    """Not `tempfile.gettempdir`, which passes over a full folder without a word."""
    return next(filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))), "/tmp")


def _is_full(folder: str) -> bool:
    try:
        return shutil.disk_usage(folder).free < _BYTES_NEEDED
    except OSError:
        return False
