"""Listening to the microphone. One thread cuts its sound into utterances, and a `Judge` recognises them."""

import logging
import threading
from collections.abc import Callable

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.attention import Attention
from accessible_cards.voice.detector import DETECTOR_FAILED, Detector
from accessible_cards.voice.ear import Ear
from accessible_cards.voice.events import UNEXPECTED, Event, Notice, Sure, TalkedOver, Unsure, VoiceError
from accessible_cards.voice.judge import Judge
from accessible_cards.voice.microphone import Microphone, MicrophoneLost
from accessible_cards.voice.options import WAKE_WORD, VoiceOptions
from accessible_cards.voice.sound import FRAME, FRAME_SECONDS, from_pcm
from accessible_cards.voice.workers import WorkerLost, Workers

_PATIENCE = 10
_SECONDS_BETWEEN_TRIES = 1


class Live:
    """Its public methods are for one thread."""

    def __init__(
        self,
        options: VoiceOptions,
        emit: Callable[[Event], None],
        vocabulary: Callable[[], Vocabulary],
        audible_until: Callable[[], float],
    ) -> None:
        self._options = options
        self._emit = emit
        self._audible_until = audible_until
        self._attention = Attention(options, emit)
        self._judge = Judge(options, emit, lambda: self._attention.words_in_force(vocabulary()), self._conclude)
        self._ear = Ear()
        self._workers = Workers()
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None
        self._trouble = ""

    def start(self, pushed: bool) -> None:
        if pushed:
            self._attention.call()
        if self._judge.failed or not (self._thread and self._thread.is_alive()):
            self._join()
            self._judge.start()
            self._workers, self._trouble = Workers(), ""
            self._stopped.clear()
            self._thread = threading.Thread(target=self._run, name="voice microphone", daemon=True)
            self._thread.start()
        elif self._trouble:
            self._emit(Notice(self._trouble, vital=True))

    def stop(self) -> None:
        self._join()
        self._attention.set_able(False)

    def close(self) -> None:
        self.stop()
        self._judge.close()

    def _join(self) -> None:
        self._stopped.set()
        self._workers.close()
        if self._thread:
            self._thread.join()

    def _conclude(self, heard: Sure | Unsure | None) -> None:
        if not self._stopped.is_set():
            if heard:
                self._ear.command_heard()
            self._attention.conclude(heard)

    def _run(self) -> None:
        try:
            while not self._judge.failed:
                self._listen_until_trouble()
                if self._stopped.wait(_SECONDS_BETWEEN_TRIES):
                    break
        except Exception:
            logging.getLogger(__name__).exception("Listening failed")
            self._report(UNEXPECTED)
        finally:
            self._workers.close()
            self._attention.set_able(False)

    def _listen_until_trouble(self) -> None:
        patience = _PATIENCE if self._trouble else 0
        try:
            with (
                Detector(self._workers) as detector,
                Microphone(self._options.microphone, patience, self._workers) as microphone,
            ):
                self._listen(microphone, detector)
        except MicrophoneLost as error:
            self._report(str(error))
        except VoiceError as error:
            if not self._trouble:
                self._report(str(error))
        except WorkerLost:
            if self._trouble == DETECTOR_FAILED:
                self._stopped.set()
            self._report(DETECTOR_FAILED)
        self._attention.set_able(False)

    def _report(self, trouble: str) -> None:
        self._trouble = trouble
        if not self._stopped.is_set():
            self._emit(Notice(trouble, vital=True))

    def _listen(self, microphone: Microphone, detector: Detector) -> None:
        self._ear = Ear()
        ready = False
        while not self._judge.failed:
            frame = from_pcm(microphone.read(FRAME))
            if not ready:
                if ready := self._judge.ready:
                    detector.speech_in(frame)
                    self._announce_ready()
                continue
            began = microphone.captured_at - FRAME_SECONDS
            game_audible = not self._options.headphones and began < self._audible_until()
            speech = detector.speech_in(frame) if self._attention.wants_sound else 0
            heard = self._ear.feed(frame, speech, game_audible)
            if isinstance(heard, TalkedOver):
                if self._attention.listening:
                    self._emit(heard)
            elif heard:
                self._judge.submit(heard)
            elif not (game_audible or self._ear.in_utterance or self._judge.busy):
                self._attention.nothing_said_for(FRAME_SECONDS)

    def _announce_ready(self) -> None:
        if self._trouble:
            self._trouble = ""
            self._emit(Notice("The microphone is working now.", vital=True))
        elif self._options.mode == WAKE_WORD:
            self._emit(Notice("Voice input is ready."))  # No cue will say so.
        self._attention.set_able(True)
