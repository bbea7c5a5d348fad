"""Keeps the game's own voice out of what is heard, and notices a player who did not wait for it.

Nothing is an utterance until the room has gone quiet after the game's speech, so neither its echo nor the
last half of someone's sentence is ever taken for a command.
"""

from collections import deque

import numpy as np

from accessible_cards.voice.events import TalkedOver
from accessible_cards.voice.sound import FRAME_SECONDS, Samples, decibels
from accessible_cards.voice.utterances import STARTS_AT, Cutter, Ended, Paused

_QUIET_FRAMES = 3
_ABOVE_ROOM_DECIBELS = 6
_ROOM_MEMORY = round(5 / FRAME_SECONDS)
# An echo has lost more than this by then, even in a hall. A voice has not.
_ECHO_FRAMES = round(0.2 / FRAME_SECONDS)
_ECHO_FALL_DECIBELS = 7
_LONGEST_COMMAND = round(2.5 / FRAME_SECONDS)
_PEACE_AFTER_ASKING = round(30 / FRAME_SECONDS)


class Ear:
    def __init__(self) -> None:
        self._cutter = Cutter()
        self._levels: deque[float] = deque(maxlen=_ROOM_MEMORY)
        self._quiet: deque[Samples] = deque(maxlen=_QUIET_FRAMES)
        self._settling = False
        self._overlapped = False
        self._since_game = 0
        self._echo_level = 0.0
        self._peace = 0

    @property
    def in_utterance(self) -> bool:
        return self._cutter.in_utterance

    def command_heard(self) -> None:
        """The talk is play, not chatter, so asking again is no longer nagging."""
        self._peace = 0

    def feed(self, frame: Samples, speech: float, game_audible: bool) -> Paused | Ended | TalkedOver | None:
        self._peace = max(0, self._peace - 1)
        self._levels.append(decibels(frame))
        if game_audible:
            self._note_quiet(frame, speech)
            return self._game_speaks()
        self._since_game += 1
        if self._settling:
            self._settle(frame, speech)
            return None
        cut = self._cutter.feed(frame, speech)
        if not self._overlapped:
            return cut
        return self._after_overlap() if isinstance(cut, Ended) else None

    def _game_speaks(self) -> Ended | None:
        """An utterance that had reached its last pause still counts."""
        ended = None if self._overlapped or not self.in_utterance else self._cutter.cut_short()
        self._cutter = Cutter()
        self._settling, self._overlapped, self._since_game = True, False, 0
        return ended

    def _settle(self, frame: Samples, speech: float) -> None:
        if self._since_game == 1:
            self._echo_level = max(list(self._levels)[-2:])
        settled_before = len(self._quiet) == _QUIET_FRAMES
        if not settled_before:
            self._note_quiet(frame, speech)
        if len(self._quiet) == _QUIET_FRAMES:
            for quiet in self._quiet:
                self._cutter.feed(quiet, 0)
            if settled_before:
                self._cutter.feed(frame, 0)
            self._settling = False
        elif (
            not self._quiet
            and self._since_game > _ECHO_FRAMES
            and self._levels[-1] > self._echo_level - _ECHO_FALL_DECIBELS
        ):
            self._cutter.feed(frame, speech)
            self._settling, self._overlapped = False, True
        if not self._settling:
            self._quiet.clear()

    def _note_quiet(self, frame: Samples, speech: float) -> None:
        if speech < STARTS_AT or self._levels[-1] < np.percentile(self._levels, 15) + _ABOVE_ROOM_DECIBELS:
            self._quiet.append(frame)
        else:
            self._quiet.clear()

    def _after_overlap(self) -> TalkedOver | None:
        self._overlapped = False
        if self._peace or self._since_game > _LONGEST_COMMAND:
            return None
        self._peace = _PEACE_AFTER_ASKING
        return TalkedOver()
