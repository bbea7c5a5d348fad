"""Saying one utterance from start to end, by whichever way is right for it and still works."""

import time
from collections.abc import Callable

from accessible_cards.audio.clip import Clip
from accessible_cards.audio.line import Line
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.player import Player
from accessible_cards.audio.problems import Problems
from accessible_cards.audio.renderer import PAUSE_IN_A_SENTENCE, Renderer
from accessible_cards.audio.screen_reader import ScreenReader
from accessible_cards.audio.text import pieces
from accessible_cards.audio.utterance import Utterance

# A call such as "Seven. Twenty-three. Tom." runs on, since the microphone is shut until it ends.
PAUSE_AFTER_A_CALL = 0.05
PAUSE_AFTER_A_SENTENCE = 0.2
WORDS_IN_A_CALL = 4
# How long the first word waits to learn whether there is a screen reader.
FIRST_LOOK_SECONDS = 0.6
READER_SECONDS = 2.0
# A Bluetooth speaker can take a second or two to wake.
STALL_SECONDS = 3.0

STALLED = "The sound has stuck. Unplug the speaker or headphones, and plug them in again."
NOT_SAID_PRIVATELY = "That was private, so it has not been said aloud."


def _pause_after(part: str) -> float:
    if not part.endswith((".", "!", "?")):
        return PAUSE_IN_A_SENTENCE
    return PAUSE_AFTER_A_CALL if len(part.split()) <= WORDS_IN_A_CALL else PAUSE_AFTER_A_SENTENCE


class Delivery:
    """Runs on the speaking thread. Every wait is on the line, and so ends at a hush."""

    def __init__(
        self,
        line: Line,
        renderer: Renderer,
        reader: ScreenReader,
        problems: Problems,
        options: Callable[[], SpeechOptions],
    ) -> None:
        self._line = line
        self._renderer = renderer
        self._reader = reader
        self._problems = problems
        self._options = options
        self._first_look_ends = time.monotonic() + FIRST_LOOK_SECONDS
        self._pause_ends = 0.0
        self._sounding_in_room = False
        self.room_fell_quiet = 0.0

    def cut_off(self) -> None:
        """Called at a hush, from any thread."""
        self._pause_ends = 0.0
        self._note_quiet()

    def deliver(self, utterance: Utterance, player: Player) -> None:
        self._wait_for_first_look()
        self._reader.braille(utterance.text if utterance.braille is None else utterance.braille)
        parts = pieces(utterance.text)
        if utterance.cue:
            self._line.sleep(self._pause_ends - time.monotonic())
            with self._line.unhushed():
                cue = player.cue(utterance.cue, self._options().sound_volume, queued=True)
            if not parts:
                self._line.sleep(self._line.result(cue))
        if not parts:
            return
        if player.device:
            if self._in_own_voice(parts, player) and not player.working:
                self._problems.tell(NOT_SAID_PRIVATELY)
        elif self.prefers_reader(player):
            if not self._through_reader(parts):
                self._in_own_voice(parts, player)
        elif (unsaid := self._in_own_voice(parts, player)) and self._reader.running:
            self._through_reader(unsaid)

    def prefers_reader(self, room: Player) -> bool:
        own_voice_works = self._renderer.working and room.working
        return self._reader.running and not (self._options().microphone_on and own_voice_works)

    def _wait_for_first_look(self) -> None:
        while not self._reader.started.done() and time.monotonic() < self._first_look_ends:
            self._line.sleep(0.005)

    def _in_own_voice(self, parts: list[str], player: Player) -> list[str]:
        """Returns the parts that could not be said."""
        unsaid = []
        upcoming = self._renderer.render(parts[0], self._options())
        for index, part in enumerate(parts):
            clip = self._line.result(upcoming)
            if index + 1 < len(parts):
                upcoming = self._renderer.render(parts[index + 1], self._options())
            if clip is None:
                unsaid.append(part)
            elif clip.seconds:
                if not self._play_or_report(clip, player):
                    return unsaid + parts[index:]
                # Pauses stretch and shrink more than words do, as in a person's speech.
                pause = _pause_after(part) * self._options().slowness ** 2
                with self._line.unhushed():
                    self._pause_ends = time.monotonic() + pause
        return unsaid

    def _play_or_report(self, clip: Clip, player: Player) -> bool:
        # The second try finds out whether a device that went has been replaced.
        if self._play(clip, player) or (player.working and self._play(clip, player)):
            self._problems.mended(f"stall {player.device}", "The sound is playing again.")
            return True
        if player.working:
            self._problems.broke(f"stall {player.device}", STALLED)
        return False

    def _play(self, clip: Clip, player: Player) -> bool:
        """True if it was played to its end."""
        self._line.sleep(self._pause_ends - time.monotonic())
        with self._line.unhushed():
            begun = player.speak(clip, self._options().volume)
            self._sounding_in_room = not player.device
        try:
            if not self._line.result(begun):
                return False
            self._line.sleep(clip.seconds)
            stalled = time.monotonic() + STALL_SECONDS
            while speaking := self._line.result(player.speaking()):
                if time.monotonic() > stalled:
                    player.restart()
                    return False
                self._line.sleep(0.005)
            return speaking is not None
        finally:
            self._note_quiet()

    def _through_reader(self, parts: list[str]) -> bool:
        """The queue stays here, since a reader's own can be neither followed nor always emptied."""
        text = " ".join(parts)
        with self._line.unhushed():
            accepted = self._reader.speak(text)
            self._sounding_in_room = True
        try:
            if not self._line.result(accepted, READER_SECONDS):
                return False
            self._wait_for_reader(len(text.split()) * 60 / self._options().words_a_minute)
        except TimeoutError:
            self._reader.give_up()
            return False
        finally:
            self._note_quiet()
        return True

    def _wait_for_reader(self, estimate: float) -> None:
        began = time.monotonic()
        # A reader that has been handed text is not yet speaking it.
        self._line.sleep(0.15)
        while speaking := self._line.result(self._reader.speaking(), READER_SECONDS):
            if time.monotonic() > began + 3 * estimate + 1:
                break
            self._line.sleep(0.05)
        if speaking is None:
            self._line.sleep(began + estimate + PAUSE_AFTER_A_SENTENCE - time.monotonic())

    def _note_quiet(self) -> None:
        if self._sounding_in_room:
            self.room_fell_quiet = time.monotonic()
            self._sounding_in_room = False
