"""The whole way: loose spoken lines, in a room with echoes and noise, referee real cards to the right scores.

The family behaves as people do. They answer a question, and say a move more plainly if it gets no answer.
"""

import numpy as np
import pytest

from tests.support.player import Player
from tests.support.speech_clips import RATE, at_level_below, in_a_room, recorded

pytestmark = pytest.mark.slow

# Each line with the word that a question about it must hold to get a yes. Chatter has none.
NINETY_NINE = {
    "I've got a king": "king",
    "I'll try a five": "five",
    "Put the kettle on": None,
    "I'll put down a queen": "queen",
    "Go on then, a six": "six",
    "Seven, that makes thirty-eight": "seven",
    "I had seven of those biscuits": None,
    "I've got a nine": "nine",
    "I'll play the ten": "ten",
    "Here's a jack": "jack",
    "Oh dear, I'm bust": "can't go",
}
CRIBBAGE = {
    "The starter is the five of clubs": "five of clubs",
    "I'll start with the ten of diamonds": "ten of diamonds",
    "Five of hearts, fifteen for two": "five of hearts",
    "Mind the dog": None,
    "I've got the five of spades": "five of spades",
    "Oh well, the jack of clubs": "jack of clubs",
    "I can't go": "go",
    "Oh dear, I can't go": "go",
    "Right, the king of hearts": "king of hearts",
    "And the nine of clubs": "nine of clubs",
    "Here's the seven of diamonds": "seven of diamonds",
    "I'll play the three of spades": "three of spades",
    "Two of hearts, four of spades, six of diamonds and the queen of hearts": "queen of hearts",
}


def referee(player, lines, recordings, clip):
    random = np.random.default_rng(0)

    def say(words):
        """Gives the game's answer."""
        talk = in_a_room(np.pad(clip(words).samples(), RATE // 2), 0.2, random)
        rumble = np.convolve(random.normal(size=len(talk)), np.ones(4), "same").astype(np.float32)
        before = len(player.speaker.said)
        for heard in recordings.hear(recorded((talk + at_level_below(rumble, talk, 20)) / 2), player.game.vocabulary):
            player.app.hear(heard)
        player.wait(3)
        answer = " ".join(each.text for each in player.speaker.said[before:])
        print(f"{words}: {answer}")
        return answer

    repeats = 0
    for words, gist in lines.items():
        state = player.state
        while True:
            if "Was that" in (answer := say(words)):
                say("Yes" if gist and gist in answer and ", then" not in answer else "No")
            if gist is None or player.state != state:
                break
            words, repeats = gist, repeats + 1
            assert repeats <= len(lines) // 3


def test_a_whole_game_of_99(recordings, clip):
    player = Player().referee("99", "Ann,Tom", lives=1)
    referee(player, NINETY_NINE, recordings, clip)
    assert (player.state.total, len(player.state.pile), player.state.scores) == (99, 8, (0, 1))


def test_a_deal_of_cribbage(recordings, clip):
    """Ann pegs 2 and holds 10. Tom pegs 4, holds 7, and has 7 in his crib."""
    player = Player().referee("cribbage", "Ann,Tom")
    referee(player, CRIBBAGE, recordings, clip)
    assert player.state.scores == (12, 18)
