"""Microphones through SDL, which pygame brings with it on every system. Runs in a worker process."""

import contextlib
import queue
import sys
import time
from collections import deque
from collections.abc import Iterator

# pygame would load numpy, which doubles this process's memory and its time to start.
sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
from pygame._sdl2 import audio, sdl2  # noqa: E402

_LOOK_EVERY = 0.5
_MOST_WAITING = 32
_STILL_FRAMES = 40
_STILL_BATCH = 4
_FAINT = 50


class Capture:
    def __init__(self) -> None:
        with contextlib.suppress(sdl2.error):
            sdl2.init_subsystem(sdl2.INIT_AUDIO)

    def names(self) -> list[str]:
        try:
            return audio.get_audio_device_names(True)
        except sdl2.error:
            return []

    def frames(self, name: str | None, rate: int, size: int) -> Iterator[tuple[float, bytes]]:
        """Each with the time that it came in, until the microphone is unplugged."""
        frames: queue.Queue[tuple[float, bytes]] = queue.Queue(_MOST_WAITING)

        def keep(_device: object, sound: memoryview) -> None:
            with contextlib.suppress(queue.Full):
                frames.put_nowait((time.monotonic(), bytes(sound)))

        # SDL does not say which is the usual microphone, and a stream whose device goes may be moved to another.
        needed = {name} if name else set(self.names())
        # Kept until the process is killed, since closing it can hang.
        self._device = audio.AudioDevice(name, True, rate, audio.AUDIO_S16LSB, 1, size, 0, keep)
        self._device.pause(0)
        peaks: deque[int] = deque(maxlen=_STILL_FRAMES)
        unsent = b""
        while needed <= set(self.names()):
            look_again = time.monotonic() + _LOOK_EVERY
            while time.monotonic() < look_again:
                came_in, sound = frames.get()
                peaks.append(max(memoryview(sound).cast("h")))
                unsent += sound
                # Waking the game costs more than the work does, so a still room is sent in batches.
                if max(peaks) > 2 * min(peaks) + _FAINT or len(unsent) >= _STILL_BATCH * len(sound):
                    yield came_in, unsent
                    unsent = b""
        raise OSError("the microphone was unplugged")
