import numpy as np
import pytest

from accessible_cards.voice.check import Verdict, level_verdict
from accessible_cards.voice.sound import RATE
from tests.support.speech_clips import quiet

WORD = np.pad(np.sin(np.arange(RATE // 2) / 10), RATE * 3 // 4).astype(np.float32)


@pytest.mark.parametrize(
    ("sound", "verdict"),
    [
        (WORD * 0, Verdict.SILENT),
        (WORD * 0 + 0.1, Verdict.SILENT),
        (WORD * 0.004 + quiet(2), Verdict.TOO_QUIET),
        (WORD * 0.05 + quiet(2) * 100, Verdict.TOO_QUIET),
        (np.clip(WORD * 3, -1, 1), Verdict.CLIPPING),
        (WORD * 0.2 + quiet(2), Verdict.FINE),
    ],
)
def test_the_level_gets_its_verdict(sound, verdict):
    assert level_verdict(sound) is verdict
