"""Voice input as the game uses it. Cheap to import: the work, and its libraries, start with `start`."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import Event, Notice
from accessible_cards.voice.options import VoiceOptions

if TYPE_CHECKING:
    from accessible_cards.voice.live import Live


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
    ) -> None:
        self._options = options
        self._on_event = on_event
        self._vocabulary = vocabulary
        self._audible_until = audible_until
        self._emitting = threading.RLock()
        self._changed = threading.Condition()
        self._asked = self._wanted = self._pushed = self._closed = False
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)

    def start(self) -> None:
        """Also tries again after a failure."""
        self._want(True)

    def stop(self) -> None:
        """Lets go of the microphone. The model stays loaded."""
        self._want(False)

    def push_to_talk(self) -> None:
        """Takes one utterance, starting first if need be. It stands in for the wake word too."""
        self._want(True, pushed=True)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(3)

    def _want(self, on: bool, pushed: bool = False) -> None:
        with self._changed:
            self._wanted, self._pushed, self._asked = on, pushed, True
            if on and not self._closed and self._thread.ident is None:
                self._thread.start()
            self._changed.notify()

    def _emit(self, event: Event) -> None:
        with self._emitting:
            if not self._closed:
                self._on_event(event)

    def _run(self) -> None:
        try:
            from accessible_cards.voice.live import Live
        except (ImportError, OSError) as error:
            self._emit(Notice(f"Voice input is not installed properly: {error}. Install the game again.", True))
            return
        live = Live(self._options, self._emit, self._vocabulary, self._audible_until)
        try:
            while self._obey(live):
                pass
        finally:
            live.close()

    def _obey(self, live: "Live") -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._asked or self._closed)
            wanted, pushed, self._asked = self._wanted, self._pushed, False
        if self._closed:
            return False
        if wanted:
            live.start(pushed)
        else:
            live.stop()
        return True
