"""Recognises utterances on a thread of its own, so that the microphone never waits.

Work on an utterance starts at its pause, and is usually done by the time that the pause proves to be its end.
Only the latest few wait their turn, so a slow computer misses talk instead of falling behind it.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import UNEXPECTED, Notice, Sure, Unsure, VoiceError
from accessible_cards.voice.model import ready_model
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recogniser import recognise
from accessible_cards.voice.sound import RATE
from accessible_cards.voice.transcriber import RECOGNISER_FAILED, Transcriber
from accessible_cards.voice.utterances import Ended, Paused
from accessible_cards.voice.workers import WorkerLost, Workers

_MOST_WAITING = 3
_LONGEST_THOUGHT = 1.5
"""Seconds after which no further hearing of a doubtful utterance is begun."""
_MOST_CRASHES_IN_A_ROW = 3


class Judge:
    def __init__(
        self,
        options: VoiceOptions,
        on_notice: Callable[[Notice], None],
        vocabulary: Callable[[], Vocabulary],
        conclude: Callable[[Sure | Unsure | None], None],
    ) -> None:
        self._options = options
        self._on_notice = on_notice
        self._vocabulary = vocabulary
        self._conclude = conclude
        self._workers = Workers()
        self._changed = threading.Condition()
        self._waiting: deque[Paused | Ended] = deque(maxlen=_MOST_WAITING)
        self._thread: threading.Thread | None = None
        self._closed = False
        self._crashes = 0
        self.ready = self.failed = self.busy = False

    def start(self) -> None:
        if self._thread and not self.failed:
            return
        self._workers, self._crashes = Workers(), 0
        self.ready = self.failed = False
        self._thread = threading.Thread(target=self._run, name="voice recogniser", daemon=True)
        self._thread.start()

    def submit(self, cut: Paused | Ended) -> None:
        with self._changed:
            if self._waiting and isinstance(self._waiting[-1], Paused):
                self._waiting.pop()  # Either more was said, or `cut` brings it along.
            self._waiting.append(cut)
            self.busy = True
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._workers.close()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        try:
            self._serve_despite_crashes()
            trouble = RECOGNISER_FAILED
        except VoiceError as error:
            trouble = str(error)
        except Exception:
            logging.getLogger(__name__).exception("Recognising failed")
            trouble = UNEXPECTED
        self._workers.close()
        self.ready, self.failed = False, True
        self._on_notice(Notice(trouble, vital=True))

    def _serve_despite_crashes(self) -> None:
        model = ready_model(self._options, self._workers, self._on_notice)
        while not self._closed and self._crashes < _MOST_CRASHES_IN_A_ROW:
            try:
                transcriber = Transcriber(model, self._workers)
                # The first utterance is slow, while buffers and word lists are made.
                recognise(np.zeros(RATE, np.float32), self._vocabulary(), transcriber, go_on=lambda: False)
                if self.ready:
                    self._on_notice(Notice("The recogniser stopped, and I restarted it. Say that again.", True))
                with self._changed:
                    self._waiting.clear()
                self.ready = True
                self._serve(transcriber)
            except WorkerLost:
                self._crashes += 1

    def _serve(self, transcriber: Transcriber) -> None:
        recognised, heard = None, None
        while cut := self._next():
            utterance = cut if isinstance(cut, Paused) else cut.utterance
            if utterance and utterance is not recognised:
                go_on = partial(self._has_time_for, utterance, time.monotonic() + _LONGEST_THOUGHT)
                recognised, heard = utterance, recognise(utterance.samples, self._vocabulary(), transcriber, go_on)
                self._crashes = 0
            if utterance and isinstance(cut, Ended):
                self._conclude(heard)

    def _has_time_for(self, utterance: Paused, deadline: float) -> bool:
        with self._changed:
            return time.monotonic() < deadline and all(cut == Ended(utterance) for cut in self._waiting)

    def _next(self) -> Paused | Ended | None:
        with self._changed:
            self.busy = bool(self._waiting)
            self._changed.wait_for(lambda: self._waiting or self._closed)
            return None if self._closed else self._waiting.popleft()
