"""The queue of things to say. One thread takes turns from it, and a hush ends the turn wherever it is."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from accessible_cards.announcements import Cue, Urgency

T = TypeVar("T")


@dataclass(frozen=True)
class Utterance:
    text: str
    """Empty text with a cue is just the cue, in its place in the queue."""
    cue: Cue | None = None
    private: bool = False
    braille: str | None = None
    """None means the same as `text`; empty leaves the braille display as it is."""
    urgency: Urgency = Urgency.NORMAL
    slowly: bool = False


class HushedError(Exception):
    """Raised in the speaking thread, from whatever it was waiting for."""


class SpeechQueue:
    """An utterance stays at the front until it has been said in full, so that a hush can hand it back."""

    def __init__(self) -> None:
        self._state = threading.Condition()
        self._waiting: deque[Utterance] = deque()
        self.current: Utterance | None = None
        self._closed = False

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def unfinished(self) -> list[Utterance]:
        with self._state:
            return list(self._waiting)

    def add(self, utterance: Utterance) -> None:
        with self._state:
            if not self._closed:
                self._waiting.append(utterance)
                self._state.notify_all()

    def clear(self, silence: Callable[[], None]) -> list[Utterance]:
        """`silence` runs before any later utterance can begin."""
        with self._state:
            dropped = self.unfinished()
            silence()
            self._waiting.clear()
            self.current = None
            self._state.notify_all()
            return dropped

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify_all()

    def wait_until_empty(self, timeout: float | None) -> bool:
        with self._state:
            return self._state.wait_for(lambda: not self._waiting, timeout)

    # The rest is for the speaking thread.

    def begin_turn(self) -> Utterance | None:
        """Waits for something to say. None means that the queue has closed."""
        with self._state:
            self._state.wait_for(lambda: self._waiting or self._closed)
            self.current = None if self._closed else self._waiting[0]
            return self.current

    def end_turn(self) -> bool:
        """True if that emptied the queue. A hush has ended the turn already."""
        with self._state:
            if self.current is None:
                return False
            self._waiting.popleft()
            self.current = None
            self._state.notify_all()
            return not self._waiting

    @contextlib.contextmanager
    def unhushed(self) -> Iterator[None]:
        """A sound begun in here is either stopped by a hush or never begun."""
        with self._state:
            if self.current is None:
                raise HushedError
            yield

    def sleep(self, seconds: float) -> None:
        with self._state:
            if self._state.wait_for(lambda: self.current is None, max(seconds, 0)):
                raise HushedError

    def result(self, future: Future[T], timeout: float | None = None) -> T:
        """Raises TimeoutError, or CancelledError. A job not yet begun is dropped once it is not wanted."""
        future.add_done_callback(self._wake)
        with self._state:
            self._state.wait_for(lambda: future.done() or self.current is None, timeout)
            if self.current is None:
                future.cancel()
                raise HushedError
        if not future.done():
            future.cancel()
            raise TimeoutError
        return future.result()

    def _wake(self, _: object) -> None:
        with self._state:
            self._state.notify_all()
