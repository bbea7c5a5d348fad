"""A game's save, open for appending.

The first line holds the format version and the caller's header. Each later line holds its own number,
whether the game is over, and the caller's record. The file is always a prefix of those lines, so a kill
can tear only the last of them.

Finished and damaged saves have their own folders, so they never slow the menu.
"""

import errno
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from accessible_cards.storage.locks import Lock
from accessible_cards.storage.records import Record, bytes_of, seal
from accessible_cards.system.files import make_folder, reason, write_atomically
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
        make_folder(shelf)
        target = shelf / path.name
        path.rename(new_save_path(shelf) if target.exists() else target)
        lock.discard()


SAVE_VERSION = 3
SAVE_LIMIT = 64 * 1024 * 1024


@dataclass(frozen=True)
class Contents:
    """What was read from a save."""

    sound: bytes
    """The header and every record that could be used."""
    found: bytes = b""
    """The file as it lay on the disk."""
    records: int = 0
    finished: bool = False
    damage: str = ""
    """What was wrong with it, worded to follow "this saved game was"."""


class Journal:
    """Made by `Journal.create` or `open_save`. It holds the whole save, so it can always catch up."""

    def __init__(self, path: Path, lock: Lock, contents: Contents) -> None:
        self.path = path
        self._lock = lock
        self._lines = bytearray(contents.sound)
        self._records = contents.records
        self._finished = contents.finished
        self._size_found = len(contents.found)
        self._damaged = contents.found if contents.damage else None
        self._written = len(contents.sound) if contents.found.startswith(contents.sound) else 0
        self._torn = self._size_found > self._written
        self._failing = False
        self._closed = False

    @classmethod
    def create(cls, header: Record) -> Self:
        """Start a new save. If the disk refuses, the first `append` says so."""
        path = new_save_path(saves_folder())
        first_line = seal({"format": "accessible-cards save", "version": SAVE_VERSION, "header": header})
        journal = cls(path, Lock(path), Contents(bytes_of(first_line)))
        journal.catch_up()
        return journal

    @property
    def id(self) -> str:
        """Unique to this game, and the same after resuming."""
        return self.path.stem

    def append(self, record: Record, finished: bool = False) -> str | None:
        """Put a record on the disk. Gives a sentence when saving first fails, and when it works again."""
        if self._closed:
            raise ValueError("the journal is closed")
        self._lines += bytes_of(seal({"n": self._records + 1, "finished": finished, "record": record}))
        self._records += 1
        self._finished = finished
        trouble = self.catch_up()
        was_failing, self._failing = self._failing, trouble is not None
        if self._failing == was_failing:
            return None
        if trouble:
            return f"The game cannot be saved, because {trouble}. You can play on, and I will keep trying."
        return "Saving works again, and the whole game is saved."

    def close(self) -> str | None:
        """Let go of the save. Gives a sentence if some of an unfinished game is still unsaved."""
        if self._closed:
            return None
        self._closed = True
        trouble = self.catch_up() if self._failing else None
        if self._finished and not trouble and self._lock.held:
            shelve_finished(self.path, self._lock)
        self._lock.release()
        if trouble and not self._finished:
            return f"The latest moves could not be saved, because {trouble}."
        return None

    def catch_up(self) -> str | None:
        """Write whatever is unsaved. Gives the cause if that fails."""
        if len(self._lines) > SAVE_LIMIT:
            return f"it has passed the limit of {SAVE_LIMIT >> 20} megabytes"
        try:
            if not self._lock.held:
                self._claim()
            if self._damaged is not None:
                keep_aside(self.path, self._damaged)
                self._damaged = None
            self._write()
        except OSError as error:
            return reason(error)
        return None

    def _claim(self) -> None:
        """Take the lock. If another copy has been at the file meanwhile, leave that to it and start anew."""
        if self._lock.take() and _size(self.path) == self._size_found:
            return
        self._lock.release()
        self.path = new_save_path(self.path.parent)
        self._lock = Lock(self.path)
        self._size_found = self._written = 0
        if not self._lock.take():
            raise OSError(errno.EBUSY, "locked by another copy")

    def _write(self) -> None:
        size = _size(self.path)
        if not self._written or size < self._written or (size > self._written and not self._torn):
            # It is new, or it has been deleted or rewritten under us.
            if self._written:
                # The lock's own file may have gone with it.
                self._lock.release()
                self._size_found, self._written = size, 0
                self._claim()
            write_atomically(self.path, self._lines)
            self._written, self._torn = len(self._lines), False
            return
        # One line goes first, so that a disk that still refuses costs the same however much is waiting.
        self._extend_to(self._lines.find(b"\n", self._written) + 1 or self._written)
        self._extend_to(len(self._lines))

    def _extend_to(self, end: int) -> None:
        if end == self._written and not self._torn:
            return
        with self.path.open("r+b") as file:
            if self._torn:
                file.truncate(self._written)
            self._torn = True
            file.seek(self._written)
            file.write(self._lines[self._written : end])
            file.flush()
            os.fsync(file.fileno())
        self._written, self._torn = end, False


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
