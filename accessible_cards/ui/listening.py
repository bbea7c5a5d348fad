"""Voice input as the player meets it: on and off, sure and unsure, and being asked to say it again."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from accessible_cards.announcements import Cue, Sound
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.doubt import Doubt, Outcome
from accessible_cards.ui.options import voice_options
from accessible_cards.voice import events
from accessible_cards.voice.listener import Listener
from accessible_cards.voice.options import PUSH_TO_TALK, WAKE_WORD

if TYPE_CHECKING:
    from accessible_cards.ui.app import App

_DOUBT_SECONDS = 20
_REJOIN_SECONDS = 1.8


class Ears:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._listener: Listener | None = None
        self._options = voice_options(app.settings)
        self._doubted_at = 0.0
        self._stray_no_at = -math.inf
        self._greeted = False
        self.doubt = Doubt()
        self.vocabulary = Vocabulary(lambda text: None)
        """A snapshot, since the recogniser's thread must not read a game that is changing."""
        self.wanted = False
        self.listening = False
        self.failed = False
        """Voice input gave up before it had heard anything."""

    @property
    def may_have_missed(self) -> bool:
        """The microphone is shut whenever the game speaks, unless the game is in headphones."""
        shut_by_speech = self._app.narrator.speaker is not None and not self._options.headphones
        return self.wanted and (shut_by_speech or self._options.mode in (PUSH_TO_TALK, WAKE_WORD))

    def start(self) -> None:
        self._switch(on=True)
        self._app.say(
            {
                WAKE_WORD: f"Voice input on. Say {self._options.wake_word} before each command.",
                PUSH_TO_TALK: f"Voice input on. Press {self._talk_key()} before each command.",
            }.get(self._options.mode, "Voice input on.")
        )
        self._open_listener().start()

    def stop(self) -> None:
        if self._listener:
            self._listener.stop()
        self._switch(on=False)
        self._app.say("Voice input off.")

    def push_to_talk(self) -> None:
        self._switch(on=True)
        self._open_listener().push_to_talk()

    @property
    def waits_for_push(self) -> bool:
        return self.wanted and self._options.mode == PUSH_TO_TALK

    def follow_settings(self) -> None:
        options = voice_options(self._app.settings)
        if options != self._options:
            self._options = options
            if self._listener:
                self._app.in_background(self._listener.close)
            self._listener, self.listening = None, False
            if self.wanted:
                self._open_listener().start()

    def refresh_vocabulary(self) -> None:
        if self.wanted:
            words = self._app.screen.vocabulary()
            self.vocabulary = replace(words, likely=(*words.likely, "yes", "no")) if self.doubt.line else words

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def take(self, event: events.Event, *, live: bool = True) -> None:
        """A recording is heard faster than life, so unless it is `live` the clock says nothing of its pauses."""
        app = self._app
        if app.clock() - self._doubted_at > _DOUBT_SECONDS:
            self.doubt.line = ""
        match event:
            case events.Sure(line):
                self.take_sure(self._rejoined(line) if live else line)
            case events.Unsure(line):
                self._doubted_at = app.clock()
                self._follow(self.doubt.unsure(line, question_open=app.screen.asks_yes_or_no))
            case events.TalkedOver():
                app.say("Say that again?")
            case events.Notice(text, vital):
                self.failed = self.failed or (vital and not self._greeted)
                app.warn(text) if vital else app.say(text)
            case events.Listening(on):
                self.listening, self._greeted = on, self._greeted or on
                app.narrator.play(Cue(Sound.LISTENING_ON if on else Sound.LISTENING_OFF))
                if not app.narrator.speaker:
                    app.say("Listening." if on else "Not listening.")

    def take_sure(self, line: str) -> None:
        self._follow(self.doubt.sure(line))

    def _rejoined(self, line: str) -> str:
        """A pause can split "no, eight" in two. Left apart, it would lay a second card instead of replacing one."""
        now, screen = self._app.clock(), self._app.screen
        follows_no = now - self._stray_no_at < _REJOIN_SECONDS
        stray = line == "no" and not self.doubt.line and not screen.asks_yes_or_no
        self._stray_no_at = now if stray else -math.inf
        return (follows_no and not stray and screen.vocabulary().read(f"no, {line}")) or line

    def _follow(self, outcome: Outcome) -> None:
        if outcome.say:
            self._app.say(outcome.say)
        if outcome.line:
            self._app.screen.line(outcome.line, spoken=True)

    def _talk_key(self) -> str:
        return self._app.keymap.key("talk") if self._app.has_keys else "Enter"

    def _switch(self, *, on: bool) -> None:
        self.wanted, self.doubt.line = on, ""
        self._app.reconfigure()
        self.refresh_vocabulary()

    def _open_listener(self) -> Listener:
        if not self._listener:
            app = self._app
            self._listener = Listener(self._options, self._arrived, lambda: self.vocabulary, app.narrator.audible_until)
        return self._listener

    def _arrived(self, event: events.Event) -> None:
        app = self._app
        if isinstance(event, events.Sure):
            # Only in headphones can a command be spoken over the game, and then it interrupts as a key does.
            app.post(
                lambda: app.respond(
                    lambda: self.take(event), interrupt=self._options.headphones or not app.narrator.busy
                )
            )
        else:
            app.post(lambda: self.take(event))
