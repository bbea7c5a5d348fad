"""The real microphone, as a SpeechRecognition AudioSource that needs no PortAudio."""

import time
from contextlib import closing
from typing import Self

from speech_recognition import AudioSource

from accessible_cards.system.causes import NO_SOUND_SERVER, cause_of
from accessible_cards.system.log import SEE_LOG
from accessible_cards.system.worker import Worker, WorkerError, WorkerLostError
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.sound import FRAME, RATE, WIDTH

CAPTURE = "accessible_cards.voice.capture.sdl:Capture"
_OPENING_TIMEOUT = 15
_FRAME_TIMEOUT = 3
_LOOK_EVERY = 0.4


class MicrophoneLost(VoiceError):
    """It was working, and has stopped."""


def microphone_names() -> list[str]:
    try:
        with closing(Worker(CAPTURE)) as worker:
            return list(worker.call("names", timeout=_OPENING_TIMEOUT))
    except WorkerError:
        return []


class Microphone(AudioSource):  # type: ignore[misc]
    """`name` is any part of its name. Entering waits `patience` seconds for it to be plugged in."""

    SAMPLE_RATE = RATE
    SAMPLE_WIDTH = WIDTH
    CHUNK = FRAME

    def __init__(self, name: str = "", patience: float = 0, worker: Worker | None = None) -> None:
        self._name = name.strip()
        self._patience = patience
        self._names: list[str] = []
        self._had_server = False
        self._worker = worker or Worker(CAPTURE)
        self.stream: Self | None = None
        self._latest_at = self.captured_at = 0.0
        """The time.monotonic() at which the sound last read came in."""

    def __enter__(self) -> Self:
        try:
            name = self._find()
            self._had_server = self._worker.call("has_sound_server", timeout=_OPENING_TIMEOUT)
            self._worker.call("frames", name, RATE, FRAME, timeout=_OPENING_TIMEOUT)
        except WorkerError as error:
            self._worker.end()
            advice = "Check that this program is allowed to use it, and that no other program has it."
            advice = SEE_LOG if isinstance(error, WorkerLostError) else advice
            raise VoiceError(cause_of(error).explain("The microphone would not open", advice)) from None
        self._unread = b""
        self.stream = self
        return self

    def __exit__(self, *_: object) -> None:
        self.stream = None
        self._worker.end()

    def read(self, size: int) -> bytes:
        """Waits for `size` samples."""
        wanted = size * self.SAMPLE_WIDTH
        while len(self._unread) < wanted:
            try:
                self._latest_at, sound = self._worker.receive(_FRAME_TIMEOUT)
            except WorkerError as error:
                raise MicrophoneLost(self._why_lost(error)) from None
            self._unread += sound
        sound, self._unread = self._unread[:wanted], self._unread[wanted:]
        self.captured_at = self._latest_at - len(self._unread) / self.SAMPLE_WIDTH / RATE
        return sound

    def skip_to_now(self) -> None:
        """Throws away the sound that came in while nobody was reading."""
        now = time.monotonic()
        while self.captured_at < now:
            self.read(FRAME)

    def _why_lost(self, error: WorkerError) -> str:
        """Only a new process can tell, since SDL never connects to the sound server again."""
        self._worker.end()
        cause = cause_of(error)
        try:
            if self._had_server and not self._worker.call("has_sound_server", timeout=_OPENING_TIMEOUT):
                cause = NO_SOUND_SERVER
            elif set(self._names) - set(self._worker.call("names", timeout=_OPENING_TIMEOUT)):
                return "The microphone is unplugged. Plug it in again, or use the keys."
        except WorkerError as deeper:
            cause = cause_of(deeper)
        return cause.explain("The microphone has stopped")

    def _find(self) -> str | None:
        """The full name, or None for the system's usual microphone."""
        give_up = time.monotonic() + self._patience
        while True:
            names: list[str] = self._worker.call("names", timeout=_OPENING_TIMEOUT)
            self._names = names
            if names and not self._name:
                return None
            if matches := [name for name in names if self._name.casefold() in name.casefold()]:
                return min(matches, key=len)
            if time.monotonic() >= give_up or self._worker.closed.wait(_LOOK_EVERY):
                break
        self._worker.end()
        if not names:
            raise VoiceError("I can't find a microphone. Plug one in, or use the keys.")
        raise VoiceError(
            f"I can't find the microphone called {self._name}. "
            f"Plug it in, or choose another in the settings: {', '.join(names)}."
        )
