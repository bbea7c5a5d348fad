"""Voice input as the game uses it. Cheap to import: the work, and its libraries, start with `start`."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.system.job_thread import JobThread
from accessible_cards.system.log import log_error
from accessible_cards.voice.events import Event, stopped_by
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.own_speech import LatelyPlayed
from accessible_cards.voice.parts import require_parts

if TYPE_CHECKING:
    from accessible_cards.voice.microphone_loop import MicrophoneLoop


class Listener:
    """`on_event` is called from other threads, one call at a time, and never after `close`.

    `audible_until` gives the time.monotonic() at which the game's own speech stopped, or infinity during it.
    """

    def __init__(
        self,
        options: VoiceOptions,
        on_event: Callable[[Event], None],
        vocabulary: Callable[[], Vocabulary],
        audible_until: Callable[[], float],
        lately_played: LatelyPlayed = lambda: None,
    ) -> None:
        self._loop_arguments = options, self._emit, vocabulary, audible_until, lately_played
        self._loop: MicrophoneLoop | None = None
        self._on_event = on_event
        self._emitting = threading.RLock()
        self._closed = False
        self._jobs = JobThread("voice")

    def start(self) -> None:
        """Also tries again after a failure."""
        self._jobs.submit(lambda: self._start(pushed=False))

    def stop(self) -> None:
        """Lets go of the microphone. The model stays loaded."""
        self._jobs.submit(lambda: self._loop.stop() if self._loop else None)

    def push_to_talk(self) -> None:
        """Takes one utterance, starting first if need be. It stands in for the wake word too."""
        self._jobs.submit(lambda: self._start(pushed=True))

    def close(self) -> None:
        self._closed = True
        self._jobs.submit(lambda: self._loop.close() if self._loop else None)
        self._jobs.close(wait=3)

    def _emit(self, event: Event) -> None:
        with self._emitting:
            if not self._closed:
                self._on_event(event)

    def _start(self, pushed: bool) -> None:
        try:
            require_parts()
            from accessible_cards.voice.microphone_loop import MicrophoneLoop

            if not self._closed:
                self._loop = self._loop or MicrophoneLoop(*self._loop_arguments)
                self._loop.start(pushed)
        except Exception as error:
            log_error(error)
            self._emit(stopped_by(error))
