"""Keeps two running copies off the same file. The system lets go of a lock when its owner is killed."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from accessible_cards.system.files import PRIVATE, make_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Lock:
    """Held on a file beside the guarded one, since Windows would stop others reading a locked file."""

    def __init__(self, guarded: Path) -> None:
        self._path = guarded.with_suffix(".lock")
        self._lock: BaseFileLock | None = None

    @property
    def held(self) -> bool:
        return self._lock is not None

    def take(self, patience: float = 0.0) -> bool:
        """False if another copy holds it for `patience` seconds. Raises OSError if the disk refuses."""
        import filelock  # Slow to import, and not needed before the first word is spoken.

        make_folder(self._path.parent)
        lock = filelock.FileLock(self._path, mode=PRIVATE, thread_local=False)
        try:
            lock.acquire(timeout=patience, poll_interval=0.005)
        except filelock.Timeout:
            return False
        self._lock = lock
        return True

    def release(self) -> None:
        if self._lock is not None:
            with suppress(OSError):
                self._lock.release()
            self._lock = None

    def held_elsewhere(self) -> bool:
        with suppress(OSError):
            if self._path.exists() and not self.take():
                return True
        self.release()
        return False

    def discard(self) -> None:
        """Let go and tidy up. Safe only once the guarded file has gone for good."""
        self.release()
        with suppress(OSError):
            self._path.unlink()


@contextmanager
def locked(guarded: Path) -> Iterator[None]:
    """Hold a file for one read and rewrite."""
    lock = Lock(guarded)
    if not lock.take(patience=2.0):
        raise OSError(errno.EBUSY, "locked by another copy")
    try:
        yield
    finally:
        lock.release()
