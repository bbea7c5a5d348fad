"""A worker that runs only when the processor has nothing else to do, so that it never slows hearing."""

import contextlib
import importlib
import os
import sys
from pathlib import Path
from typing import Any

from accessible_cards.system.worker import Worker

GIVE_WAY = True
_WINDOWS_IDLE_CLASS = 0x40
_LOWEST = 19


class SpareTimeWorker(Worker):
    """`target` is "module:Class", and is imported only once the process has given way."""

    def __init__(self, target: str) -> None:
        super().__init__(f"{__name__}:_GivingWay")
        self._inner = target

    def call(self, method: str, *arguments: object, timeout: float) -> Any:
        return super().call("call", self._inner, GIVE_WAY, method, *arguments, timeout=timeout)


class _GivingWay:
    _served: object = None

    def call(self, target: str, give_way: bool, method: str, *arguments: object) -> object:
        if self._served is None:
            if give_way:
                _give_way()
            module, name = target.split(":")
            self._served = getattr(importlib.import_module(module), name)()
        return getattr(self._served, method)(*arguments)


def _give_way() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_IDLE_CLASS)
    else:
        with contextlib.suppress(OSError):
            os.nice(_LOWEST)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        with contextlib.suppress(OSError):
            # A worker has a session of its own, and Linux shares time among sessions before processes.
            Path("/proc/self/autogroup").write_text(str(_LOWEST))
