"""Everything that the game says and plays goes through one `Speaker`.

Any thread may call any method, and only `wait` blocks. Rendering and playing happen in worker processes,
so this process never opens a sound device, and should not: start pygame's display alone, not all of it.
"""

import concurrent.futures
import contextlib
import itertools
import logging
import math
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any

from accessible_cards.announcements import Cue
from accessible_cards.audio.delivery import Delivery
from accessible_cards.audio.line import HushedError, Line
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.player import Player
from accessible_cards.audio.problems import Problems
from accessible_cards.audio.renderer import MOST_PREPARED, Renderer
from accessible_cards.audio.screen_reader import ScreenReader
from accessible_cards.audio.text import pieces
from accessible_cards.audio.utterance import Utterance

__all__ = ["Speaker", "Utterance"]

# From the mixer to the air, on a wired speaker.
OUTPUT_LATENCY = 0.08

_log = logging.getLogger(__name__)


class Speaker:
    def __init__(self, options: SpeechOptions, on_change: Callable[[], None] = lambda: None) -> None:
        """`on_change` is called, from any thread, as an utterance starts, the queue empties or news comes."""
        self._options = options
        self._on_change = on_change
        self._closed = False
        self._configuring = threading.RLock()
        self._line = Line()
        self._problems = Problems(self._changed)
        # The workers may have news at once, when whoever is building this cannot yet take it.
        self._built = threading.Event()
        self._renderer = Renderer(self._problems)
        self._room = Player("", self._problems)
        self._private = self._player_for(options.private_device)
        self._reader = ScreenReader(lambda: self._options.use_screen_reader, self._problems)
        self._delivery = Delivery(self._line, self._renderer, self._reader, self._problems, lambda: self._options)
        threading.Thread(target=self._speak_in_turn, name="speech queue", daemon=True).start()
        self._built.set()

    def say(self, utterance: Utterance | str) -> None:
        self._line.add(Utterance(utterance) if isinstance(utterance, str) else utterance)

    def hush(self) -> list[Utterance]:
        """Returns what was cut short or dropped, in order. Cues from `play` ring on."""
        dropped = self._line.clear(self._silence)
        if dropped:
            self._changed()
        return dropped

    def play(self, cue: Cue, private: bool = False) -> None:
        """At once, outside the queue."""
        (self._private if private else self._room).cue(cue, self._options.sound_volume, queued=False)

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders in spare moments what is likely to be said soon."""
        if self._private.device or not self.through_screen_reader:
            parts = (piece for text in texts for piece in pieces(text))
            self._renderer.prepare(itertools.islice(parts, MOST_PREPARED), self._options, self._room.preload)

    def braille(self, text: str) -> None:
        self._reader.braille(text)

    def configure(self, options: SpeechOptions) -> None:
        """Takes effect within a sentence or two of what is being said, and for all that follows."""
        with self._configuring:
            before, self._options = self._options, options
            if options.private_device != before.private_device and not self._closed:
                old, self._private = self._private, self._player_for(options.private_device)
                if old is not self._room:
                    threading.Thread(target=old.close, daemon=True).start()
            if options.use_screen_reader != before.use_screen_reader:
                self._reader.look()

    @property
    def busy(self) -> bool:
        return bool(self._line)

    @property
    def current(self) -> Utterance | None:
        return self._line.current

    @property
    def through_screen_reader(self) -> bool:
        return self._delivery.prefers_reader(self._room)

    @property
    def can_speak(self) -> bool:
        """True until something is known to be missing. While False, utterances are passed over at once."""
        return self._reader.running or (self._renderer.working and self._room.working)

    def audible_until(self) -> float:
        """The time.monotonic() at which speech last stopped sounding in the room; math.inf until it has."""
        for_the_room = itertools.takewhile(
            lambda utterance: not self._player_of(utterance).device, self._line.unfinished()
        )
        if self.can_speak and any(utterance.text.strip() for utterance in for_the_room):
            return math.inf
        return self._delivery.room_fell_quiet + OUTPUT_LATENCY

    def take_problems(self) -> list[str]:
        """Faults and recoveries since the last call, as sentences to be said and shown."""
        return self._problems.take()

    def voices(self) -> list[str]:
        """The usual one first. Empty for the first moment, until the engine has started."""
        return list(self._renderer.voices)

    def output_devices(self) -> list[str]:
        """As they were at the last sound. Asking looks again, for the next time."""
        self._room.look()
        return list(self._room.devices)

    def wait(self, timeout: float | None = None) -> bool:
        """Blocks until every part has started and everything has been heard. False if time ran out."""
        began = time.monotonic()
        parts = (self._renderer, self._room, self._private, self._reader)
        starting: list[concurrent.futures.Future[Any]] = [part.started for part in parts]
        if concurrent.futures.wait(starting, timeout).not_done:
            return False
        if not self._line.wait_until_empty(None if timeout is None else began + timeout - time.monotonic()):
            return False
        time.sleep(max(self._delivery.room_fell_quiet + OUTPUT_LATENCY - time.monotonic(), 0))
        return True

    def close(self) -> None:
        with self._configuring:
            self._closed = True
            self._problems.close()
            self._line.close()
            # A screen reader is left to finish a goodbye, unless that is being cut short.
            if self.busy:
                self.hush()
            for part in (self._reader, self._renderer, self._room, self._private):
                part.close()

    def _player_for(self, private_device: str) -> Player:
        return Player(private_device, self._problems) if private_device else self._room

    def _player_of(self, utterance: Utterance) -> Player:
        return self._private if utterance.private else self._room

    def _silence(self) -> None:
        for part in {self._room, self._private}:
            part.hush()
        self._reader.hush()
        self._delivery.cut_off()

    def _changed(self) -> None:
        self._built.wait()
        try:
            if not self._closed:
                self._on_change()
        except Exception:
            _log.exception("on_change failed")

    def _speak_in_turn(self) -> None:
        while utterance := self._line.begin_turn():
            self._changed()
            with contextlib.suppress(HushedError):
                try:
                    self._delivery.deliver(utterance, self._player_of(utterance))
                except HushedError:
                    raise
                except concurrent.futures.CancelledError:
                    # The private device was changed while it spoke.
                    pass
                except Exception:
                    # This thread must outlive any fault, or the game would be silent for good.
                    _log.exception("speech failed")
                    self._problems.broke("queue", "Something could not be said. It is in the history.")
                self._line.end_turn()
                if not self._line:
                    self._changed()
