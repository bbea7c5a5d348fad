"""Cuts a stream of frames into utterances, given how likely each frame is to be speech."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from accessible_cards.voice.events import TalkedOver
from accessible_cards.voice.sound import FRAME_SECONDS, Samples, decibels

STARTS_AT = 0.3
STOPS_BELOW = 0.15
_LEAD_IN = round(0.3 / FRAME_SECONDS)
_PAUSE = round(0.13 / FRAME_SECONDS)
_END = round(0.35 / FRAME_SECONDS)
_SHORTEST = round(0.09 / FRAME_SECONDS)
_LONGEST = round(7 / FRAME_SECONDS)
_QUIET_FRAMES = 3
_ABOVE_ROOM_DECIBELS = 6
_ROOM_MEMORY = round(5 / FRAME_SECONDS)
# An echo has lost more than this by then, even in a hall. A voice has not.
_ECHO_FRAMES = round(0.2 / FRAME_SECONDS)
_ECHO_FALL_DECIBELS = 7
_LONGEST_COMMAND = round(2.5 / FRAME_SECONDS)
_PEACE_AFTER_ASKING = round(30 / FRAME_SECONDS)


@dataclass(frozen=True, eq=False)
class Paused:
    """The speaker has drawn breath. If that proves to be the end, this is the whole utterance."""

    samples: Samples


@dataclass(frozen=True)
class Ended:
    """`utterance` is the latest pause, or None if what was said is too short or too long to be a command."""

    utterance: Paused | None


class Cutter:
    def __init__(self) -> None:
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._frames: list[Samples] = []
        self._spoken = 0
        self._silent = 0
        self._pause: Paused | None = None

    @property
    def in_utterance(self) -> bool:
        return self._spoken > 0

    def feed(self, frame: Samples, speech: float) -> Paused | Ended | None:
        if not self.in_utterance:
            if speech < STARTS_AT:
                self._lead_in.append(frame)
                return None
            self._frames = list(self._lead_in)
        if len(self._frames) < _LONGEST:
            self._frames.append(frame)
        self._lead_in.append(frame)
        if speech >= (STARTS_AT if self._silent else STOPS_BELOW):
            self._spoken, self._silent, self._pause = self._spoken + 1, 0, None
            return None
        self._silent += 1
        if self._silent == _PAUSE and self._spoken >= _SHORTEST and len(self._frames) < _LONGEST:
            self._pause = Paused(np.concatenate(self._frames))
            return self._pause
        return self.cut_short() if self._silent >= _END else None

    def cut_short(self) -> Ended:
        ended = Ended(self._pause)
        self._frames, self._spoken, self._silent, self._pause = [], 0, 0, None
        return ended


class EchoGate:
    """A `Cutter` that keeps out the game's own voice, and notices a player who did not wait for it.

    Nothing is an utterance until the room has gone quiet after the game's speech, so neither its echo nor the
    last half of someone's sentence is ever taken for a command.
    """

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
