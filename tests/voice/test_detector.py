from contextlib import closing

import numpy as np
import pytest
import soundfile

from accessible_cards.voice.capture import detector
from accessible_cards.voice.capture.detector import Detector, DetectorLost
from accessible_cards.voice.sound import whole_frames
from accessible_cards.voice.whisper.padding import CALIBRATION
from tests.support.speech_clips import quiet

FRAMES = whole_frames(np.concatenate([quiet(0.5), soundfile.read(CALIBRATION, dtype="float32")[0][:, 0]]))


def test_speech_is_told_from_quiet_and_each_stream_starts_afresh():
    ears, streams = Detector(), []
    with closing(ears.worker):
        for _ in range(2):
            ears.forget()
            streams.append([ears.speech_in(frame) for frame in FRAMES])
    assert max(streams[0][:15]) < 0.1 < 0.9 < max(streams[0])
    assert streams[1] == streams[0]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1 / 0", r"^The speech detector has stopped\.$"),
        ("raise MemoryError", r"because there is not enough memory\. Close some"),
    ],
)
def test_a_fault_is_given_a_remedy_only_if_its_cause_is_known(tmp_path, monkeypatch, code, words):
    (tmp_path / "stand_in.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(detector, "SILERO", "stand_in:Detector")
    with pytest.raises(DetectorLost, match=words):
        Detector().forget()
