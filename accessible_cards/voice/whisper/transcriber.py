"""The game's side of the process that holds Whisper, and what passes between them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG
from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.voice.events import Notice, VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.model import PREPARER, ready_model

_LOADING_TIMEOUT = 120
_TIMEOUT = 15
# Half the processors are left for the detector, the game's voice and the window.
_THREADS = max(1, min(4, (os.cpu_count() or 1) // 2))


@dataclass(frozen=True)
class Candidate:
    """Words that an utterance could be."""

    text: str
    spellings: dict[tuple[int, ...], float]
    """Whisper's log probability for each way of writing them, by its tokens."""
    fit: float | None
    """The phoneme head's log score. None with a model that it was not trained on."""
    free: bool
    """Whisper wrote this of its own accord, and was not asked about it."""


@dataclass(frozen=True, eq=False)
class Hearing:
    candidates: list[Candidate]
    """The free transcripts come first, likeliest first."""
    features: Samples
    """The encoder's output, in steps of 40 ms."""
    model: int
    """Features can be compared only with those of the same model."""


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

    def expect(self, prompt: str, phrases: tuple[str, ...]) -> None:
        """Makes the next `hear` with these words quicker."""
        self._call("expect", prompt, phrases, timeout=_TIMEOUT)

    def hear(self, samples: Samples, prompt: str, phrases: tuple[str, ...]) -> Hearing:
        """`prompt` is what Whisper takes to have been said just before. It sets the subject and the spelling."""
        hearing: Hearing = self._call("hear", samples, prompt, phrases, timeout=_TIMEOUT)
        return hearing

    def score(self, texts: list[str]) -> list[Candidate]:
        """More words that the sound last heard could be."""
        return list(self._call("score", texts, timeout=_TIMEOUT))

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
            if isinstance(error, VoiceError):
                raise
            trouble = cause_of(error).explain("The recogniser is not working", SEE_LOG)
            raise TranscriberLost(f"{trouble} The keys still work.") from None
