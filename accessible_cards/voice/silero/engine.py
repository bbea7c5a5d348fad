"""Says how likely each frame of a stream is to be speech. Runs in a worker process."""

from pathlib import Path

import numpy as np

from accessible_cards.voice.network import Network
from accessible_cards.voice.sound import RATE, from_pcm

_LEAD = 64


class Silero:
    def __init__(self) -> None:
        self._network = Network(Path(__file__).with_name("silero_vad_16k_op15.onnx"), threads=1)
        self.reset()

    def reset(self) -> None:
        self._state = np.zeros((2, 1, 128), np.float32)

    def speech_in(self, pcm: bytes) -> float:
        # Silero's own code leads in with the frame before. The cutter's thresholds were set with a mirror image.
        sound = np.pad(from_pcm(pcm), (_LEAD, 0), "reflect")
        outputs = self._network({"input": sound[None], "state": self._state, "sr": np.array(RATE, np.int64)})
        self._state = outputs["stateN"]
        return float(outputs["output"].item())
