"""The game's side of the process that holds Whisper."""

import os
from pathlib import Path

import numpy as np

from accessible_cards.voice.hearing import Hearing, Transcripts
from accessible_cards.voice.sound import FRAME, Samples
from accessible_cards.voice.workers import Workers

RECOGNISER_FAILED = "The recogniser keeps stopping. Close other programs and try again, or use the keys."
_LOADING_TIMEOUT = 120
_TIMEOUT = 15


class Transcriber:
    """Loaded once it is made. Raises WorkerLost, after which another is needed."""

    def __init__(self, model: Path, workers: Workers) -> None:
        # Half the processors are left for the detector, the game's voice and the window.
        threads = max(1, min(4, (os.cpu_count() or 1) // 2))
        self._worker = workers.start("whisper_worker", str(model), str(threads), threads=threads)
        self._worker.ask((np.zeros(FRAME, np.float32), Hearing("", seconds=1)), _LOADING_TIMEOUT)

    def __call__(self, samples: Samples, hearing: Hearing) -> Transcripts:
        return list(self._worker.ask((samples, hearing), _TIMEOUT))
