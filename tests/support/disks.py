"""Disks that refuse, at the boundary with the system: permissions would not stop a test run as root."""

import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def read_only_disk():
    real_open, real_os_open = Path.open, os.open

    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    def path_open(path, mode="r", *more, **named):
        return real_open(path, mode, *more, **named) if mode in ("r", "rb") else refuse()

    def os_open(path, flags, *more, **named):
        return refuse() if flags & (os.O_WRONLY | os.O_RDWR) else real_os_open(path, flags, *more, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", path_open)
        patch.setattr(os, "open", os_open)
        # The lock library opens files in its own way on each system.
        patch.setattr("filelock.FileLock.acquire", refuse)
        for name in ("replace", "rename", "unlink"):
            patch.setattr(Path, name, refuse)
        yield


@contextmanager
def full_disk():
    """Every write stops half way. Yields the size of each write that was tried."""
    real_open = Path.open
    tried = []

    class Filling(io.FileIO):
        def write(self, data):
            tried.append(len(data))
            super().write(data[: len(data) // 2])
            raise OSError(errno.ENOSPC, "No space left on device")

    def path_open(path, mode="r", *more, **named):
        return real_open(path, mode, *more, **named) if mode in ("r", "rb") else Filling(path, mode)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", path_open)
        yield tried
