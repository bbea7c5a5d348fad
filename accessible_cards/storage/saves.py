"""Finding unfinished games and opening them again."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from accessible_cards.storage.journal import (
    SAVE_LIMIT,
    SAVE_VERSION,
    Contents,
    Journal,
    keep_aside,
    saves_folder,
    shelve_finished,
)
from accessible_cards.storage.locks import Lock
from accessible_cards.storage.records import NOT_UTF8, Record, bytes_of, has_seal, is_newer, is_utf16, lines_of, unseal
from accessible_cards.system.files import reason

_GLANCE = 64 * 1024
"""Bytes read from each end of a save in order to list it."""
NEWER = "That game was saved by a newer version of Accessible Cards. Update this one to carry on with it."
_TOO_LARGE = f"That saved game is over the limit of {SAVE_LIMIT >> 20} megabytes, so it cannot be opened."
_IN_USE = "That game is open in another copy of Accessible Cards. Close it there first."
_NO_HEADER = "That saved game is damaged at its very start, so it cannot be resumed."
_GONE = "That saved game is no longer there. It may have been finished in another copy."


class SaveError(Exception):
    """A save cannot be opened. The message is a sentence to be spoken."""


@dataclass(frozen=True)
class Save:
    path: Path
    header: Record
    """As given to `Journal.create`; empty if the save is newer or unreadable."""
    last_played: float
    """Seconds since the epoch."""
    in_use: bool = False
    """Open in this or another running copy."""
    newer: bool = False
    unreadable: bool = False


def unfinished_saves() -> list[Save]:
    """Every unfinished game, the latest first."""
    saves = []
    with suppress(OSError):
        for path in list(saves_folder().glob("*.jsonl")):
            with suppress(OSError):
                # Names with a dot first are the notes that macOS leaves beside files on other disks.
                if path.is_file() and not path.name.startswith(".") and (save := _glance_at(path)):
                    saves.append(save)
    return sorted(saves, key=lambda save: (save.last_played, save.path.name), reverse=True)


def open_save(save: Save, replay: Callable[[Record], None]) -> tuple[Journal, list[str]]:
    """Give each record to `replay` in order, and open the save for more. Raises `SaveError`.

    `replay` may raise ValueError for a record that it cannot use. That record is whole, so it is a later
    release's, and the save is left alone.
    """
    lock = Lock(save.path)
    # On a read-only disk there can be no lock, and the game is resumed all the same.
    with suppress(OSError):
        # Another copy's menu holds the lock for an instant when it lists the saves.
        if not lock.take(patience=0.2):
            raise SaveError(_IN_USE)
    try:
        contents = _read(save.path, replay, lock)
    except BaseException:
        lock.release()
        raise
    journal = Journal(save.path, lock, contents)
    if not contents.damage:
        return journal, []
    kept = "The damaged file is left as it was." if journal.catch_up() else "I have kept a copy of it."
    resumed = "as far as it could be read" if contents.records else "from the beginning"
    return journal, [f"This saved game was {contents.damage}, so it is resumed {resumed}. {kept}"]


def _glance_at(path: Path) -> Save | None:
    """Describe a save from its two ends, or give None if its game is over."""
    status = path.stat()
    try:
        first, last = _first_and_last_lines(path)
    except OSError:
        first = last = ""
    if is_newer(first, SAVE_VERSION):
        return Save(path, {}, status.st_mtime, newer=True)
    header = _header(first)
    if header is None or status.st_size > SAVE_LIMIT:
        return Save(path, {}, status.st_mtime, unreadable=True)
    lock = Lock(path)
    if not (unseal(last) or {}).get("finished"):
        return Save(path, header, status.st_mtime, in_use=lock.held_elsewhere())
    try:
        # Its game was killed after the last move. The size shows that no undo has reopened it since.
        if lock.take() and path.stat().st_size == status.st_size:
            shelve_finished(path, lock)
    finally:
        lock.release()
    return None


def _first_and_last_lines(path: Path) -> tuple[str, str]:
    with path.open("rb") as file:
        start = file.read(_GLANCE)
        start += file.readline(16 * _GLANCE)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _GLANCE))
        end = file.read(_GLANCE)
    lines = lines_of(end)
    last = lines[-1] if has_seal(lines[-1]) or len(lines) == 1 else lines[-2]
    return lines_of(start)[0], last


def _header(line: str) -> Record | None:
    header = (unseal(line) or {}).get("header")
    return header if isinstance(header, dict) else None


def _read(path: Path, replay: Callable[[Record], None], lock: Lock) -> Contents:
    try:
        if path.stat().st_size > SAVE_LIMIT:
            raise SaveError(_TOO_LARGE)
        found = path.read_bytes()
    except FileNotFoundError:
        lock.discard()
        raise SaveError(_GONE) from None
    except OSError as error:
        raise SaveError(f"That saved game cannot be opened, because {reason(error, reading=True)}.") from None
    first, *lines = lines_of(found)
    if is_utf16(first):
        raise SaveError(f"That saved game cannot be opened, because {NOT_UTF8}.")
    if is_newer(first, SAVE_VERSION):
        raise SaveError(NEWER)
    if _header(first) is None:
        with suppress(OSError):
            keep_aside(path, found)
            path.unlink()
            lock.discard()
            raise SaveError(f"{_NO_HEADER} I have put it aside.")
        raise SaveError(_NO_HEADER)
    used, finished = _replay(lines, replay)
    sound = bytes_of(first, *lines[:used])
    # Even a torn last line is owned up to, since nothing tells it from a file that has lost its whole end.
    torn = used == len(lines) - 1 and lines[-1].isprintable() and not has_seal(lines[-1])
    return Contents(sound, found, used, finished, "cut short" if torn else "damaged" if used < len(lines) else "")


def _replay(lines: list[str], replay: Callable[[Record], None]) -> tuple[int, bool]:
    """How many lines could be used, and whether the game was over as of the last of them."""
    finished = False
    for used, line in enumerate(lines):
        fields = unseal(line) or {}
        if fields.get("n") != used + 1:
            return used, finished
        if fields.keys() != {"n", "finished", "record"} or not isinstance(fields["record"], dict):
            raise SaveError(NEWER)
        try:
            replay(fields["record"])
        except ValueError:
            raise SaveError(NEWER) from None
        finished = bool(fields.get("finished"))
    return len(lines), finished
