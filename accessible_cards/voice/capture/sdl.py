"""Microphones through SDL, which pygame brings with it on every system. Runs in a worker process."""

import contextlib
import ctypes
import queue
import sys
import time
from collections import deque
from collections.abc import Iterator

from accessible_cards.system.causes import cause_of

# pygame would load numpy, which doubles this process's memory and its time to start.
sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
import pygame  # noqa: E402
from pygame._sdl2 import audio, sdl2  # noqa: E402

_LOOK_EVERY = 0.5
_MOST_WAITING = 32
_STILL_FRAMES = 40
_STILL_BATCH = 4
_FAINT = 50


class Capture:
    def __init__(self) -> None:
        # With no window: SDL reports a lost device only as an event.
        pygame.display.init()
        try:
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
        except sdl2.error as error:
            # Any other failure means that there are no devices.
            if cause_of(error).clause:
                raise

    def has_sound_server(self) -> bool:
        """On Linux, SDL goes straight to the sound card if it finds none."""
        with contextlib.suppress(OSError, AttributeError):
            driver = ctypes.CDLL(pygame.display.__file__).SDL_GetCurrentAudioDriver
            driver.restype = ctypes.c_char_p
            return driver() in (b"pulseaudio", b"pipewire")
        return False

    def names(self) -> list[str]:
        try:
            return audio.get_audio_device_names(True)
        except sdl2.error:
            return []

    def frames(self, name: str | None, rate: int, size: int) -> Iterator[tuple[float, bytes]]:
        """Each with the time that it came in, until the microphone is lost."""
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
            # If the sound server dies, SDL goes on listing its microphones, and makes up silence for them.
            removed = (event.which for event in pygame.event.get() if event.type == pygame.AUDIODEVICEREMOVED)
            if self._device.deviceid in removed:
                break
            look_again = time.monotonic() + _LOOK_EVERY
            while time.monotonic() < look_again:
                came_in, sound = frames.get()
                peaks.append(max(memoryview(sound).cast("h")))
                unsent += sound
                # Waking the game costs more than the work does, so a still room is sent in batches.
                if max(peaks) > 2 * min(peaks) + _FAINT or len(unsent) >= _STILL_BATCH * len(sound):
                    yield came_in, unsent
                    unsent = b""
        raise OSError("the microphone was lost")
