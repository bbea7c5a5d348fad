"""Captures from a microphone through SDL, which pygame brings with it on every system.

Answers "names" with the microphones' names, and "capture" with (time, sound) until that one is unplugged.
"""

import contextlib
import os
import queue
import sys
import time

from accessible_cards.voice.workers import Parent

# pygame would load numpy, which doubles this process's memory and its time to start.
sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
from pygame._sdl2 import audio, sdl2  # noqa: E402

_LOOK_EVERY = 0.5
_MOST_WAITING = 16


def main() -> None:
    parent = Parent()
    with contextlib.suppress(sdl2.error):
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
    while True:
        request, *arguments = parent.receive()
        if request == "names":
            parent.send(_names())
        else:
            try:
                _capture(parent, *arguments)
            except sdl2.error:
                os._exit(1)


def _names() -> list[str]:
    try:
        return audio.get_audio_device_names(True)
    except sdl2.error:
        return []


def _capture(parent: Parent, name: str | None, rate: int, frame: int) -> None:
    frames: queue.Queue[tuple[float, bytes]] = queue.Queue(_MOST_WAITING)

    def keep(_device: object, sound: memoryview) -> None:
        with contextlib.suppress(queue.Full):
            frames.put_nowait((time.monotonic(), bytes(sound)))

    # SDL does not say which is the usual microphone, and a stream whose device goes may be moved to another.
    needed = {name} if name else set(_names())
    device = audio.AudioDevice(name, True, rate, audio.AUDIO_S16LSB, 1, frame, 0, keep)
    device.pause(0)
    while needed <= set(_names()):
        look_again = time.monotonic() + _LOOK_EVERY
        while time.monotonic() < look_again:
            parent.send(frames.get())
    # Closing a capture device can hang.
    os._exit(0)


if __name__ == "__main__":
    main()
