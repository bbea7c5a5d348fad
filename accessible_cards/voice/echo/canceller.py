"""Cancels the game's own speech, using the samples that it plays, and says when that can be trusted.

The mixer starts each clip a little early or late, so each is first found in the microphone's sound. That takes a
moment, for which frames are held back. Until the cancellation measures good, frames pass at once and untouched.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import soxr

from accessible_cards.voice.echo.alignment import delayed, find
from accessible_cards.voice.echo.room_filter import LENGTH, RoomFilter
from accessible_cards.voice.echo.trust import Trust
from accessible_cards.voice.own_speech import Played
from accessible_cards.voice.sound import FRAME, RATE, Samples, decibels

_LONGEST_LAG = round(0.8 * RATE)
_JITTER = round(0.08 * RATE)
_QUICK_PROBE = round(0.3 * RATE)
_FULL_PROBE = round(1.2 * RATE)
_SHORTEST_PROBE = round(0.15 * RATE)
_SHORTEST_FOR_DRIFT = round(0.7 * RATE)
_MOST_DRIFT = 1e-3
# Room at the start of the filter for whatever comes before the strongest path.
_BEFORE_THE_PEAK = 96
_FRAMES_KEPT = 12 * RATE // FRAME
_MISSES_BEFORE_NO_ECHO = 2
_WHAT_IS_LEFT = np.float32(0.2)


class Frame(NamedTuple):
    samples: Samples
    captured_at: float
    cancelled: bool = False
    """The game's voice is not in it, so it may be listened to even while the game speaks."""
    only_echo: bool = False
    played: Samples = np.zeros(FRAME, np.float32)
    """What was cancelled, as it was played."""


@dataclass(eq=False)
class _Clip:
    """Positions are in samples of the microphone's stream."""

    played: Played
    samples: Samples
    drift: float
    clock: tuple[int, float]
    """A position and its time."""
    start: int | None = None
    lost: bool = False

    @property
    def sent(self) -> int:
        return self.clock[0] + round((self.played.began - self.clock[1]) * RATE)

    @property
    def sounded(self) -> Samples:
        """Up to any hush."""
        return self.samples[: round(min(self.played.hushed - self.played.began, len(self.samples) / RATE) * RATE)]


class EchoCanceller:
    def __init__(self) -> None:
        self.trust = Trust()
        self.has_echo = False
        self.drift = 0.0
        """How much faster the microphone's clock runs than the speaker's."""
        self._drift_weight = 0.0
        self._lag: int | None = None
        self._misses = 0
        self._room: RoomFilter | None = None
        self._heard: deque[Frame] = deque(maxlen=_FRAMES_KEPT)
        self._clips: list[_Clip] = []
        self._seen: list[Played] = []
        self._lately: deque[_Clip] = deque(maxlen=4)
        self._position = self._filtered = self._passed = 0

    @property
    def lag(self) -> float:
        """Seconds from playing to hearing. The longest allowed for, while a clip has yet to show."""
        return (self._lag if self._lag is not None else _LONGEST_LAG * bool(self._clips)) / RATE

    def feed(self, samples: Samples, captured_at: float, played: Sequence[Played] | None) -> list[Frame]:
        """`played` is the latest clips, or None while the game speaks by some way that gives no samples."""
        self._heard.append(Frame(samples, captured_at))
        self._position += FRAME
        if played is None:
            self.trust.withdraw()
        self._note(played or (), captured_at)
        ready = self._find_clips()
        frames = []
        while self._filtered + FRAME <= ready:
            frame = self._filter_next()
            if self._filtered > self._passed:
                frames.append(frame)
                self._passed = self._filtered
        while not self.trust.good and self._passed < self._position:
            frames.append(self._frame_at(self._passed))
            self._passed += FRAME
        return frames

    def is_own_speech(self, utterance: Samples) -> bool:
        """For sound that was not cancelled. It catches a speaker whose lag has just grown."""
        since = self._position - len(utterance) - _LONGEST_LAG
        clips = [clip.samples for clip in self._lately if clip.sent + len(clip.samples) > since]
        return any(find(clip, utterance, -len(clip), len(utterance)).clear for clip in clips)

    def _note(self, played: Sequence[Played], now: float) -> None:
        for each in played:
            if each.samples and each not in self._seen and each.began > now - 1:
                sound = np.frombuffer(each.samples, np.int16).astype(np.float32) * np.float32(each.gain / 32_768)
                sound = soxr.resample(sound, each.rate, RATE * (1 + self.drift))
                self._clips.append(clip := _Clip(each, sound, self.drift, (self._position, now)))
                self._lately.append(clip)
        self._seen = [*played]

    def _find_clips(self) -> int:
        """Returns the position up to which every clip's place is known."""
        for clip in self._clips:
            if clip.start is not None or clip.lost:
                continue
            quick = self.trust.good and self._lag is not None
            soonest, latest = (self._lag, self._lag) if self._lag is not None and quick else (0, _LONGEST_LAG)
            soonest, latest = clip.sent + soonest - _JITTER, clip.sent + latest + _JITTER
            probe = clip.sounded[: _QUICK_PROBE if quick else _FULL_PROBE]
            if self._position < latest + len(probe):
                return min(self._position, soonest)
            self._place(clip, probe, soonest, latest, quick)
        return self._position

    def _place(self, clip: _Clip, probe: Samples, soonest: int, latest: int, quick: bool) -> None:
        if len(probe) < _SHORTEST_PROBE:
            clip.lost = True
            return
        if self.trust.hopeless:  # Starting afresh is quicker than unlearning.
            self._room = None
            self.trust.withdraw()
        recording = self._between(soonest, latest + len(probe))
        match = find(probe, recording, 0, latest - soonest)
        match = match._replace(start=match.start - _BEFORE_THE_PEAK)
        if self._room:
            by_room = find(self._room.echo_of(probe), recording, 0, latest - soonest)
            match = by_room if by_room.clear and by_room.strength > 0.7 * match.strength else match
        if not match.clear:
            clip.lost = True
            self._miss(quick)
            return
        whole = math.floor(match.start)
        clip.start, clip.samples = soonest + whole, delayed(clip.samples, match.start - whole)
        self._lag, self._misses, self.has_echo = max(clip.start - clip.sent, 0), 0, True
        if not self._room:
            heard = self._between(clip.start, clip.start + len(probe))
            self._room = RoomFilter(10 ** ((decibels(heard) - decibels(probe)) / 20))

    def _miss(self, quick: bool) -> None:
        self._misses += 1
        if quick and self._misses >= _MISSES_BEFORE_NO_ECHO:
            self.trust.withdraw()
            self._lag, self._misses = None, 0
        elif not quick and (self._lag is None or self._misses >= _MISSES_BEFORE_NO_ECHO):
            self._lag, self.has_echo = 0, False

    def _filter_next(self) -> Frame:
        at, self._filtered = self._filtered, self._filtered + FRAME
        frame, played = self._frame_at(at), np.zeros(FRAME, np.float32)
        sounding = in_doubt = False
        for clip in [*self._clips]:
            sound = clip.sounded
            if clip.lost:
                in_doubt = in_doubt or at + FRAME > clip.sent
                if at > clip.sent + len(sound) + _LONGEST_LAG:
                    self._clips.remove(clip)
            elif clip.start is not None and at + FRAME > clip.start:
                sounding, offset = True, at - clip.start
                part = sound[max(offset, 0) : offset + FRAME]
                played[max(-offset, 0) :][: len(part)] += part
                if offset > len(sound) + LENGTH + FRAME:
                    self._clips.remove(clip)
                    self._learn_drift(clip, clip.start)
        if not (sounding and self._room):
            return frame._replace(cancelled=self.trust.good and not in_doubt)
        echo = self._room.echo_in(frame.samples, played, learn=not in_doubt)
        if in_doubt:
            return frame
        only_echo = self.trust.only_echo(frame.samples, echo)
        if not self.trust.good:
            return frame
        return Frame(
            (frame.samples - echo) * (_WHAT_IS_LEFT if only_echo else 1), frame.captured_at, True, only_echo, played
        )

    def _learn_drift(self, clip: _Clip, start: int) -> None:
        """From how far a clip's second half has slipped against its first."""
        half = len(clip.sounded) // 2
        if not self._room or 2 * half < _SHORTEST_FOR_DRIFT:
            return
        echo = self._room.echo_of(clip.sounded)
        first, second = (
            find(echo[at : at + half], self._between(start + at, start + at + half), -20, 20) for at in (0, half)
        )
        drift = clip.drift + (second.start - first.start) / half
        if first.clear and second.clear and abs(drift) < _MOST_DRIFT:
            self._drift_weight = 0.8 * self._drift_weight + half**2
            self.drift += (drift - self.drift) * half**2 / self._drift_weight

    def _frame_at(self, position: int) -> Frame:
        back = (self._position - position + FRAME - 1) // FRAME
        return self._heard[-back] if 0 < back <= len(self._heard) else Frame(np.zeros(FRAME, np.float32), 0)

    def _between(self, start: int, end: int) -> Samples:
        first = start // FRAME * FRAME
        frames = [self._frame_at(at).samples for at in range(first, end, FRAME)]
        return np.concatenate(frames)[start - first : end - first]
