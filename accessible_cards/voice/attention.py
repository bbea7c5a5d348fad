"""Whether talk is meant for the game: always, after the wake word or after a key."""

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import Event, Listening, Sure, Unsure
from accessible_cards.voice.options import PUSH_TO_TALK, WAKE_WORD, VoiceOptions

PATIENCE = 6.0
"""Seconds of quiet that it waits for a command, once it has been called."""
CALLED = "(the wake word alone)"


class Attention:
    """Says `Listening`. Thread-safe."""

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

        def after_the_call(read: Callable[[str], str | None], text: str) -> str | None:
            if not self._call.match(text):
                return read(text) if called else None
            return read(rest) if (rest := self._without_call(text)) else CALLED

        with_call = (f"{self._wake_word}, {phrase}" for phrase in vocabulary.phrases)
        return replace(
            vocabulary,
            read=partial(after_the_call, vocabulary.read),
            loose=partial(after_the_call, vocabulary.loose) if vocabulary.loose else None,
            unfinished=lambda text: vocabulary.unfinished(self._without_call(text)),
            phrases=(*vocabulary.phrases, self._wake_word, *with_call),
            names=(*vocabulary.names, self._wake_word),
        )

    def _without_call(self, text: str) -> str:
        while call := self._call.match(text):
            text = text[call.end() :]
        return text

    def conclude(self, heard: Sure | Unsure | None) -> None:
        """An utterance has ended, and this is what it was."""
        if heard and heard.line == CALLED:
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
