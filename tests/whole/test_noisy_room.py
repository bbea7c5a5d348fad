"""The whole way: loose spoken lines, in a room with echoes and noise, referee real cards to the right scores."""

import numpy as np
import pytest
import soundfile

from tests.support.program import objects
from tests.support.speech_clips import CLEAR_VOICE, RATE, at_level_below, can_speak, in_a_room, made_clip

NINETY_NINE = (
    "I've got a king",
    "I'll try a five",
    "Put the kettle on",
    "I'll put down a queen",
    "Go on then, a six",
    "Seven, that makes thirty-eight",
    "I had seven of those biscuits",
    "I've got a nine",
    "I'll play the ten",
    "Here's a jack",
    "Oh dear, I'm bust",
)
CRIBBAGE = (
    "The starter is the five of clubs",
    "I'll start with the ten of diamonds",
    "Five of hearts, fifteen for two",
    "Mind the dog",
    "I've got the five of spades",
    "Oh well, the jack of clubs",
    "I can't go",
    "Can't go",
    "Right, the king of hearts",
    "And the nine of clubs",
    "Here's the seven of diamonds",
    "I'll play the three of spades",
    "Two of hearts, four of spades, six of diamonds and the queen of hearts",
)


@pytest.fixture
def refereed(tmp_path):
    if not can_speak(CLEAR_VOICE):
        pytest.skip(f"needs {CLEAR_VOICE} to make speech")

    def last_reply(lines, *game):
        random = np.random.default_rng(0)
        talk = np.concatenate([np.pad(made_clip(words).samples(), RATE // 2) for words in lines])
        talk = in_a_room(talk, 0.2, random)
        rumble = np.convolve(random.normal(size=len(talk)), np.ones(4), "same")
        soundfile.write(tmp_path / "room.wav", (talk + at_level_below(rumble, talk, 20)) / 2, RATE)
        return objects(["referee", *game, "--players", "Ann,Tom", "--hear", str(tmp_path / "room.wav")])[-1]

    return last_reply


def test_a_whole_game_of_99(refereed):
    end = refereed(NINETY_NINE, "99", "--rule", "lives=1")
    assert (end["winners"], end["scores"], end["total"]) == (["Tom"], {"Ann": 0, "Tom": 1}, 99)


def test_a_deal_of_cribbage(refereed):
    """Ann pegs 2 and holds 10. Tom pegs 4, holds 7, and has 7 in his crib."""
    end = refereed(CRIBBAGE, "cribbage")
    assert end["scores"] == {"Ann": 12, "Tom": 18}
