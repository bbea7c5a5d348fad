"""The game's side of the process that holds Whisper, and what passes between them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.voice.events import Notice, VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.model import PREPARER, ready_model

_FAILED = "The recogniser keeps stopping. Close other programs and try again, or use the keys."
_LOADING_TIMEOUT = 120
_TIMEOUT = 15
# Half the processors are left for the detector, the game's voice and the window.
_THREADS = max(1, min(4, (os.cpu_count() or 1) // 2))

Transcripts = list[tuple[str, float]]
"""Texts with their log probabilities, likeliest first."""


@dataclass(frozen=True)
class Attempt:
    """One way of putting a sound to Whisper."""

    prompt: str
    """What Whisper takes to have been said just before. It sets the subject and the spelling."""
    peak: float = 0.5
    lead_in: float = 0
    seconds: float = 10
    """The length that the sound is padded to. Whisper's own 30 takes five times as long."""


class TranscriberLost(VoiceError):
    """It crashed or hung, and needs loading again."""


class Transcriber:
    def __init__(self, options: VoiceOptions, on_notice: Callable[[Notice], None]) -> None:
        self._options = options
        self._on_notice = on_notice
        self._preparer = Worker(PREPARER)
        self._worker = Worker("accessible_cards.voice.whisper.engine:Whisper", _THREADS)

    def load(self) -> None:
        """Unless it is loaded. The first time ever, this downloads the model."""
        if not self._worker.started:
            model = ready_model(self._options, self._preparer, self._on_notice)
            self._call("load", model, _THREADS, timeout=_LOADING_TIMEOUT)

    def __call__(self, samples: Samples, attempt: Attempt) -> Transcripts:
        return list(self._call("transcripts", samples, attempt, timeout=_TIMEOUT))

    def unload(self) -> None:
        self._worker.end()

    def close(self) -> None:
        self._preparer.close()
        self._worker.close()

    def _call(self, method: str, *arguments: object, timeout: float) -> Any:
        try:
            return self._worker.call(method, *arguments, timeout=timeout)
        except (WorkerError, VoiceError) as error:
            self.unload()
            raise (error if isinstance(error, VoiceError) else TranscriberLost(_FAILED)) from None
