"""Running only when the processor has nothing else to do, so as never to slow hearing."""

import contextlib
import os
import sys
from pathlib import Path

GIVE_WAY = True
_WINDOWS_IDLE_CLASS = 0x40
_LOWEST = 19


def give_way() -> None:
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
