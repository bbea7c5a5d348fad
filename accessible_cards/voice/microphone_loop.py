"""Runs the recogniser on the microphone: one thread cuts its sound and another recognises, so that neither waits.

Work on an utterance starts at its pause, and is usually done by the time that the pause proves to be its end.
Only the latest few wait their turn, so a slow computer misses talk instead of falling behind it.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.system.log import log_error, start_thread
from accessible_cards.system.worker import Worker
from accessible_cards.voice.capture.detector import DetectorLost
from accessible_cards.voice.capture.microphone import CAPTURE, Microphone, MicrophoneLost
from accessible_cards.voice.capture.utterances import Ended, Paused
from accessible_cards.voice.echo.own_voice import OwnVoice
from accessible_cards.voice.events import Event, Notice, VoiceError, stopped_by
from accessible_cards.voice.options import WAKE_WORD, VoiceOptions
from accessible_cards.voice.own_speech import LatelyPlayed
from accessible_cards.voice.pipeline import Recogniser
from accessible_cards.voice.sound import FRAME, from_pcm
from accessible_cards.voice.whisper.transcriber import TranscriberLost

_PATIENCE = 10
_SECONDS_BETWEEN_TRIES = 1
_MOST_WAITING = 3
_SECONDS_BETWEEN_LOOKS = 0.5
_MOST_CRASHES_IN_A_ROW = 3
SLOW_SECONDS = 3.5
SLOW = "The recogniser is slow to answer. Wait a moment, or use the keys."


class MicrophoneLoop:
    """Its public methods are for one thread."""

    def __init__(
        self,
        options: VoiceOptions,
        emit: Callable[[Event], None],
        vocabulary: Callable[[], Vocabulary],
        audible_until: Callable[[], float],
        lately_played: LatelyPlayed,
    ) -> None:
        self._options = options
        self._emit = emit
        self._vocabulary = vocabulary
        self._audible_until = audible_until
        self._lately_played = lately_played
        self._recogniser = Recogniser(options, emit)
        self._capture = Worker(CAPTURE)
        self._stopped = threading.Event()
        self._listening_thread: threading.Thread | None = None
        self._recognising_thread: threading.Thread | None = None
        self._changed = threading.Condition()
        self._waiting: deque[Paused | Ended] = deque(maxlen=_MOST_WAITING)
        self._closed = self._model_ready = self._model_failed = self._recognising = False
        self._crashes = self._tries = 0
        self._trouble = ""
        self._awaited_since = math.inf
        self._told_slow = False

    def start(self, pushed: bool) -> None:
        if self._model_failed or not (self._listening_thread and self._listening_thread.is_alive()):
            self.stop()
            if self._model_failed or not self._recognising_thread:
                self._crashes, self._model_failed = 0, False
                self._recognising_thread = start_thread("voice recogniser", self._recognise_despite_crashes)
            self._capture, self._trouble = Worker(CAPTURE), ""
            self._stopped.clear()
            self._listening_thread = start_thread("voice microphone", self._listen_despite_trouble)
        elif self._trouble:
            self._emit(Notice(self._trouble, vital=True))
        if pushed:
            self._recogniser.attention.call()

    def stop(self) -> None:
        self._stopped.set()
        self._capture.close()
        self._recogniser.detector.worker.end()
        if self._listening_thread:
            self._listening_thread.join()

    def close(self) -> None:
        self.stop()
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._recogniser.close()
        if self._recognising_thread:
            self._recognising_thread.join()

    def _listen_despite_trouble(self) -> None:
        while not self._model_failed:
            try:
                self._listen()
            except VoiceError as error:
                if isinstance(error, DetectorLost) and self._trouble == str(error):
                    self._give_up(VoiceError(error.for_good))
                    return
                # Failing to open it again is no news.
                if isinstance(error, MicrophoneLost | DetectorLost) or not self._trouble:
                    self._report(str(error))
            except Exception as error:
                log_error(error)
                self._give_up(error)
                return
            finally:
                self._recogniser.detector.worker.end()
                self._recogniser.attention.set_able(False)
            if self._stopped.wait(_SECONDS_BETWEEN_TRIES):
                return

    def _give_up(self, error: Exception) -> None:
        if not self._stopped.is_set():
            self._emit(stopped_by(error))

    def _report(self, trouble: str) -> None:
        self._trouble = trouble
        if not self._stopped.is_set():
            self._emit(Notice(trouble, vital=True))

    def _listen(self) -> None:
        self._recogniser.begin_stream()
        # Each try is a new process, which alone can find a sound server that has come back. They grow rarer.
        self._tries = self._tries + 1 if self._trouble else 0
        with Microphone(self._options.microphone, min(self._tries, _PATIENCE), self._capture) as microphone:
            own_voice = OwnVoice(self._options.headphones, self._audible_until, self._lately_played, self._emit)
            ready = False
            while not self._model_failed:
                # It learns the room from the welcome, while the model is still loading.
                frames = own_voice.remove(from_pcm(microphone.read(FRAME)), microphone.captured_at)
                if not ready and (ready := self._model_ready):
                    self._announce_ready()
                for frame in frames if ready else ():
                    cut = self._recogniser.cut(
                        frame.samples, own_voice.drowns(frame), self._recognising, frame.only_echo
                    )
                    if cut and not own_voice.made(cut, frame):
                        self._submit(cut)
                # Once, until it has been quick again: a slow computer would say this at every remark.
                if self._overdue and not self._told_slow:
                    self._told_slow = True
                    self._emit(Notice(SLOW))

    @property
    def _overdue(self) -> bool:
        return time.monotonic() - self._awaited_since > SLOW_SECONDS

    def _announce_ready(self) -> None:
        if self._trouble:
            self._trouble = ""
            self._emit(Notice("The microphone is working now.", vital=True))
        elif self._options.mode == WAKE_WORD:
            self._emit(Notice("Voice input is ready."))  # No cue will say so.
        self._recogniser.attention.set_able(True)

    def _submit(self, cut: Paused | Ended) -> None:
        with self._changed:
            if self._waiting and isinstance(self._waiting[-1], Paused):
                self._waiting.pop()  # Either more was said, or `cut` brings it along.
            self._waiting.append(cut)
            self._recognising = True
            self._awaited_since = min(self._awaited_since, time.monotonic())
            self._changed.notify()

    # The rest is for the recognising thread, which keeps the model loaded while the microphone is stopped.

    def _recognise_despite_crashes(self) -> None:
        trouble: Exception | None = None
        while not (self._closed or trouble):
            try:
                self._recognise_in_turn()
            except VoiceError as error:
                self._crashes += 1
                if not isinstance(error, TranscriberLost) or self._crashes == _MOST_CRASHES_IN_A_ROW:
                    trouble = error
            except Exception as error:
                log_error(error)
                trouble = error
        self._recogniser.transcriber.unload()
        self._model_ready, self._model_failed, self._awaited_since = False, True, math.inf
        if trouble and not self._closed:
            self._emit(stopped_by(trouble))

    def _recognise_in_turn(self) -> None:
        self._recogniser.warm_up(self._vocabulary())
        with self._changed:
            self._waiting.clear()
            self._awaited_since, self._told_slow = math.inf, False
        if self._model_ready:
            self._emit(Notice("The recogniser stopped, and I restarted it. Say that again.", vital=True))
        self._model_ready = True
        while cut := self._next():
            utterance = cut if isinstance(cut, Paused) else cut.utterance
            ended = self._recogniser.consider(utterance, self._vocabulary()) if utterance else False
            self._crashes = 0
            with self._changed:
                self._told_slow = self._told_slow and (self._overdue or not utterance)
                self._awaited_since = time.monotonic() if self._waiting else math.inf
            if utterance and (ended or isinstance(cut, Ended)) and not self._stopped.is_set():
                self._recogniser.conclude()

    def _next(self) -> Paused | Ended | None:
        """While it waits, it gets ready for any change in the words."""
        while True:
            with self._changed:
                self._recognising = bool(self._waiting)
                if self._changed.wait_for(lambda: self._waiting or self._closed, _SECONDS_BETWEEN_LOOKS):
                    return None if self._closed else self._waiting.popleft()
            self._recogniser.prepare(self._vocabulary())
