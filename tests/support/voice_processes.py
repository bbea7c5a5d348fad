"""The processes that voice input has started from this one."""

import contextlib

import psutil


def worker_processes(kind=""):
    """`kind` is "silero", "capture" or "whisper"; empty for all."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            command = " ".join(child.cmdline()[-2:])
            for_voice = command.startswith("accessible_cards.system.worker") and ".audio." not in command
            # On Windows a virtual environment's python.exe only launches the real one.
            if for_voice and kind in command and not child.children():
                found.append(child)
    return found
