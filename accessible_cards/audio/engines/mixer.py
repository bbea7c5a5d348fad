"""One sound device, through pygame's mixer.

Runs in a worker process: a process has only one mixer, and SDL can crash when the last device goes.
"""

import functools
import itertools
import os

import pygame
from pygame._sdl2.audio import get_audio_device_names

from accessible_cards.audio.clip import Clip

# pygame allows no smaller buffer, so a lower rate would start and stop later.
_RATE = 44100
_BUFFER = 256
# On a busy computer the small buffer runs dry for a moment. Nobody notices, but the echo cannot then be cancelled.
_STEADY_BUFFER = 1024
# Kept apart, so that a cue never takes speech's place and a hush can spare the cues that were not queued.
_SPEECH = 0
_QUEUED_CUES = range(1, 5)
_OTHER_CUES = range(5, 12)
# PulseAudio and PipeWire offer this when there is no real device.
_NO_REAL_DEVICE = ["Dummy Output"]
_SOUND_SERVERS = ("pulseaudio", "pipewire")

_SHORT_CLIP_SECONDS = 1.6


@functools.lru_cache(maxsize=64)
def _resampled(clip: Clip) -> bytes:
    return pygame.mixer.Sound(file=clip.as_wav()).get_raw()


def _sound_of(clip: Clip) -> pygame.mixer.Sound:
    """Resampling takes a few milliseconds, so it is remembered for short clips such as cards."""
    if clip.seconds > _SHORT_CLIP_SECONDS:
        return pygame.mixer.Sound(file=clip.as_wav())
    return pygame.mixer.Sound(buffer=_resampled(clip))


class Mixer:
    def __init__(self) -> None:
        # With no window: SDL reports a lost device only as an event.
        pygame.display.init()
        self._steady = False
        self._driver = ""
        self._cue_channels = {True: itertools.cycle(_QUEUED_CUES), False: itertools.cycle(_OTHER_CUES)}

    def use(self, device: str, steady: bool, action: str = "", *arguments: object) -> list[str]:
        """Opens `device`, or the default one, if need be, then calls `action`. Returns the names of all devices."""
        if self._lost() or (steady != self._steady and pygame.mixer.get_init() and not pygame.mixer.get_busy()):
            pygame.mixer.quit()
        if not pygame.mixer.get_init():
            self._steady = steady
            self._open(device, _STEADY_BUFFER if steady else _BUFFER)
            pygame.mixer.set_num_channels(_OTHER_CUES.stop)
            pygame.event.clear()
        devices = get_audio_device_names(False)
        if devices == _NO_REAL_DEVICE:
            pygame.mixer.quit()
            raise OSError("there is no sound device")
        if action:
            getattr(self, action)(*arguments)
        return devices

    def preload(self, clip: Clip) -> None:
        _sound_of(clip)

    def speak(self, clip: Clip, gain: float) -> None:
        sound = _sound_of(clip)
        sound.set_volume(gain)
        pygame.mixer.Channel(_SPEECH).play(sound)

    def cue(self, clip: Clip, left: float, right: float, queued: bool) -> None:
        sound = _sound_of(clip)
        channel = pygame.mixer.Channel(next(self._cue_channels[queued]))
        # Playing resets a channel's balance, so the sound is mute until that is set.
        sound.set_volume(0)
        channel.play(sound)
        channel.set_volume(left, right)
        sound.set_volume(1)

    def speaking(self) -> bool:
        if self._lost():
            pygame.mixer.quit()
            raise OSError("the sound device went away")
        return bool(pygame.mixer.get_init()) and pygame.mixer.Channel(_SPEECH).get_busy()

    def hush(self) -> None:
        if pygame.mixer.get_init():
            for number in (_SPEECH, *_QUEUED_CUES):
                pygame.mixer.Channel(number).stop()

    def rest(self) -> bool:
        """Lets go of the device, unless something is still playing. True if something is."""
        if pygame.mixer.get_init() and pygame.mixer.get_busy():
            return True
        pygame.mixer.quit()
        return False

    def _open(self, device: str, buffer: int) -> None:
        init = functools.partial(pygame.mixer.init, _RATE, -16, 2, buffer, devicename=device or None, allowedchanges=0)
        try:
            init()
        except pygame.error:
            if self._driver not in _SOUND_SERVERS:
                raise
            # SDL gives only the error of the last driver that it tried, which hides that the server has stopped.
            chosen = os.environ.get("SDL_AUDIODRIVER")
            os.environ["SDL_AUDIODRIVER"] = self._driver
            try:
                init()
            finally:
                del os.environ["SDL_AUDIODRIVER"]
                if chosen:
                    os.environ["SDL_AUDIODRIVER"] = chosen
        self._driver = pygame.mixer.get_driver()

    def _lost(self) -> bool:
        # SDL carries on playing into nothing, so this event is the only sign.
        return any(event.type == pygame.AUDIODEVICEREMOVED for event in pygame.event.get())
