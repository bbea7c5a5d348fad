"""The one way from sound to commands, for the microphone, for recordings and for the microphone check.

Each frame goes through the detector and the echo gate, which `cut` it into utterances. Those are recognised,
and attention decides whether they were meant for the game. Cutting and recognising may each have a thread.
"""

import re
import threading
from collections.abc import Callable
from dataclasses import replace

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.capture.detector import Detector
from accessible_cards.voice.capture.utterances import EchoGate, Ended, Paused
from accessible_cards.voice.events import Event, Listening, Sure, TalkedOver, Unsure
from accessible_cards.voice.matching.recogniser import recognise
from accessible_cards.voice.options import PUSH_TO_TALK, WAKE_WORD, VoiceOptions
from accessible_cards.voice.sound import FRAME_SECONDS, Samples
from accessible_cards.voice.whisper.transcriber import Transcriber

PATIENCE = 6.0
"""Seconds of quiet that it waits for a command, once it has been called."""
_CALLED = "(the wake word alone)"


class Pipeline:
    def __init__(self, options: VoiceOptions, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._gate = EchoGate()
        self.detector = Detector()
        self.transcriber = Transcriber(options, emit)
        self.attention = Attention(options, emit)

    def begin_stream(self) -> None:
        self._gate = EchoGate()
        self.detector.forget()

    def cut(self, frame: Samples, game_audible: bool = False, recognising: bool = False) -> Paused | Ended | None:
        """Takes the stream's next frame. Raises DetectorLost."""
        speech = self.detector.speech_in(frame) if self.attention.wants_sound else 0
        cut = self._gate.feed(frame, speech, game_audible)
        if isinstance(cut, TalkedOver):
            if self.attention.listening:
                self._emit(cut)
            return None
        if not (cut or game_audible or recognising or self._gate.in_utterance):
            self.attention.nothing_said_for(FRAME_SECONDS)
        return cut

    def recognise(
        self, samples: Samples, vocabulary: Vocabulary, go_on: Callable[[], bool] = lambda: True
    ) -> Sure | Unsure | None:
        """Raises TranscriberLost, after which it may be tried again."""
        self.transcriber.load()
        return recognise(samples, self.attention.words_in_force(vocabulary), self.transcriber, go_on)

    def conclude(self, heard: Sure | Unsure | None) -> None:
        """The utterance has ended, so what it was recognised as now counts."""
        if heard:
            self._gate.command_heard()
        self.attention.conclude(heard)

    def close(self) -> None:
        self.detector.worker.close()
        self.transcriber.close()


class Attention:
    """Whether talk is for the game: always, after the wake word or after a key. Says `Listening`. Thread-safe."""

    def __init__(self, options: VoiceOptions, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        words = re.findall(r"\w+", options.wake_word) or [VoiceOptions.wake_word]
        self._wake_word = " ".join(words) if options.mode == WAKE_WORD else ""
        self._call = re.compile(r"\W*(?:(?:hey|ok|okay)\W+)?" + r"\W*".join(words) + r"\b\W*", re.IGNORECASE)
        self._on_request = options.mode in (WAKE_WORD, PUSH_TO_TALK)
        self._lock = threading.RLock()
        self._able = False
        self._seconds_left = 0.0
        self.listening = False

    @property
    def wants_sound(self) -> bool:
        return self.listening or bool(self._wake_word)

    def set_able(self, able: bool) -> None:
        """Whether the microphone and the recogniser are both working."""
        with self._lock:
            self._able = able
            self._wait(self._seconds_left if able else 0)

    def call(self) -> None:
        self._wait(PATIENCE)

    def nothing_said_for(self, seconds: float) -> None:
        with self._lock:
            self._wait(self._seconds_left - seconds)

    def words_in_force(self, vocabulary: Vocabulary) -> Vocabulary:
        if not self._wake_word:
            return vocabulary
        called = self.listening

        def read(text: str) -> str | None:
            if not self._call.match(text):
                return vocabulary.read(text) if called else None
            while call := self._call.match(text):
                text = text[call.end() :]
            return vocabulary.read(text) if text else _CALLED

        return replace(vocabulary, read=read, names=(*vocabulary.names, self._wake_word))

    def conclude(self, heard: Sure | Unsure | None) -> None:
        """An utterance has ended, and this is what it was."""
        if heard and heard.line == _CALLED:
            self.call()
            return
        if heard:
            self._emit(heard)
        if not self._wake_word or isinstance(heard, Sure):
            self._wait(0)
        elif heard:
            self.call()  # The game will ask, and the answer needs no wake word.

    def _wait(self, seconds: float) -> None:
        with self._lock:
            self._seconds_left = max(0, seconds)
            listening = self._able and (self._seconds_left > 0 or not self._on_request)
            if listening != self.listening:
                self.listening = listening
                self._emit(Listening(listening))
