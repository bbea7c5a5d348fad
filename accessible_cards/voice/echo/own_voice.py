"""Keeps the game from obeying itself: by cancelling its voice where that works, and otherwise by not listening."""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from accessible_cards.voice.capture.utterances import LONGEST_SECONDS, Ended, Paused
from accessible_cards.voice.echo.alignment import explained_by
from accessible_cards.voice.echo.canceller import EchoCanceller, Frame
from accessible_cards.voice.events import Event, HearsOverSpeech
from accessible_cards.voice.own_speech import LatelyPlayed, Played
from accessible_cards.voice.sound import FRAME_SECONDS, Samples, from_pcm

# `audible_until` already allows for this much.
_USUAL_LAG = 0.1
_CUE_EARLY, _CUE_RINGS = 0.05, 0.15
_MOST_EXPLAINED = 0.7


class OwnVoice:
    """For one stream from the microphone."""

    def __init__(
        self,
        headphones: bool,
        audible_until: Callable[[], float],
        lately_played: LatelyPlayed,
        emit: Callable[[Event], None],
    ) -> None:
        self._headphones = headphones
        self._audible_until = audible_until
        self._lately_played = lately_played
        self._emit = emit
        self._canceller = EchoCanceller()
        self._own: Paused | None = None
        self._trusted = False
        self._given: deque[Frame] = deque(maxlen=round((LONGEST_SECONDS + 2) / FRAME_SECONDS))

    def remove(self, samples: Samples, captured_at: float) -> list[Frame]:
        """Takes the next frame, and gives those that are ready."""
        if self._headphones:
            return [Frame(samples, captured_at, cancelled=True)]
        played = self._lately_played()
        frames = [self._without_cues(each, played or ()) for each in self._canceller.feed(samples, captured_at, played)]
        self._given.extend(frames)
        if self._canceller.trust.good != self._trusted:
            self._trusted = not self._trusted
            self._emit(HearsOverSpeech(self._trusted))
        return frames

    def _without_cues(self, frame: Frame, played: Sequence[Played]) -> Frame:
        """Cues are not cancelled, and one heard alone can pass for a short word. So none may count as speech."""
        if not (frame.cancelled and self._canceller.has_echo):
            return frame
        sent = frame.captured_at - self._canceller.lag
        in_cue = any(not cue.samples and cue.began - _CUE_EARLY < sent < cue.hushed + _CUE_RINGS for cue in played)
        return frame._replace(only_echo=True) if in_cue else frame

    def drowns(self, frame: Frame) -> bool:
        """The game may be heard in this frame."""
        quiet_from = self._audible_until() + max(self._canceller.lag - _USUAL_LAG, 0)
        return not frame.cancelled and frame.captured_at - FRAME_SECONDS < quiet_from

    def made(self, cut: Paused | Ended, last: Frame) -> bool:
        """The utterance is the game's own speech, come back later than expected or by another path."""
        if self._headphones:
            return False
        if isinstance(cut, Ended):
            return bool(cut.utterance) and cut.utterance is self._own
        heard = from_pcm(cut.frame_data)
        played = np.concatenate([frame.played for frame in self._given if frame.captured_at <= last.captured_at])
        played = np.pad(played, (len(heard), 0))[-len(heard) :]
        if played.any() and explained_by(played, heard) > _MOST_EXPLAINED:
            self._canceller.trust.withdraw()  # The room has changed.
            self._own = cut
        elif not last.cancelled and self._canceller.is_own_speech(heard):
            self._own = cut
        return cut is self._own
