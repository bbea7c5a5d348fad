"""The processes that voice input has started from this one."""

import contextlib

import psutil


def worker_processes(kind=""):
    """`kind` is "detector", "microphone" or "whisper"; empty for all."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            # On Windows a virtual environment's python.exe only launches the real one.
            if f"accessible_cards.voice.{kind}" in " ".join(child.cmdline()) and not child.children():
                found.append(child)
    return found
