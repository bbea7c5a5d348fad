from array import array

import pytest

from accessible_cards.audio.clip import Clip
from tests.support.system_voices import aiff

LEVELS = [0, 1000, -32767, 32767, -2]


def clip_of(levels, rate=1000):
    return Clip(array("h", levels).tobytes(), rate)


@pytest.mark.parametrize("coding", [b"", b"NONE", b"twos", b"sowt", b"fl32"])
def test_every_kind_of_aiff_from_macos_is_read(coding):
    assert Clip.from_file(aiff(LEVELS, coding)) == clip_of(LEVELS, 22050)


def test_compressed_aiff_is_refused_rather_than_played_as_noise():
    with pytest.raises(ValueError, match="unknown kind"):
        Clip.from_file(aiff(LEVELS, b"ima4"))


def test_wav_comes_back_as_it_went():
    assert Clip.from_file(clip_of(LEVELS).as_wav().read()) == clip_of(LEVELS)


def test_silence_goes_from_the_ends_and_long_pauses_shrink():
    word = [900, 3, -900]
    loose = [0] * 40 + word + [-5] * 60 + word + [5] * 500 + word + [0] * 300
    assert clip_of(loose).tightened(0.1) == clip_of(word + [-5] * 60 + word + [5] * 100 + word)
    assert clip_of([0] * 500).tightened(0.1).seconds == 0
