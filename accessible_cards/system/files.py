"""Reading and writing whole files safely, and saying why it could not be done."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600
"""Saves hold every hand, so whatever the game keeps is its owner's alone."""

_READ_ONLY = "the folder or file is read-only"
_MISSING = "the folder is missing"
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the file is too large",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.ENOENT: _MISSING,
    errno.ENOTDIR: _MISSING,
    errno.ENODEV: _MISSING,
    errno.EEXIST: "a file is in the way of the folder",
    errno.EISDIR: "a folder is in the way of the file",
    errno.EBUSY: "another copy of the game is using the file",
}


def reason(error: OSError, *, reading: bool = False) -> str:
    """The cause, worded to follow "because"."""
    if reading and isinstance(error, PermissionError):
        return "you do not have permission to read it"
    return _REASONS.get(error.errno or 0, "the disk reported a fault")


def read_up_to(path: Path, limit: int) -> bytes:
    """A file's bytes, or none if there is no such file. One over the limit is refused unread."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return b""
    if status.st_size > limit:
        raise OSError(errno.EFBIG, "over the size limit")
    return path.read_bytes()


def split_lines(text: str) -> list[str]:
    """Split where an editor would; `str.splitlines` also splits at characters that a name may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def make_folder(folder: Path) -> None:
    """Any that it has to make, on the way too, is private. Those that are there stay as they are."""
    # On Windows it inherits. With 0o700, one made "as administrator" could shut out the player.
    mode = 0o777 if sys.platform == "win32" else 0o700
    for each in [*(parent for parent in reversed(folder.parents) if not parent.exists()), folder]:
        each.mkdir(mode, exist_ok=True)


def write_atomically(path: Path, data: bytes | bytearray) -> None:
    """Whenever the program is killed, the file holds either all of its old bytes or all of the new."""
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else PRIVATE
    if not mode & stat.S_IWUSR:
        # Renaming over it would work, but somebody meant it to stay as it is.
        raise OSError(errno.EACCES, "read-only file")
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode & stat.S_IRWXU, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _replace(source: Path, target: Path) -> None:
    # Windows refuses while a virus scanner or another copy has the target open for a moment.
    for pause in (0.01, 0.03, 0.1):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    # Makes a new name survive a power cut. Windows cannot open a folder, and has no need to.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
