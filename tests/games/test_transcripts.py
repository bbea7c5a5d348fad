"""One whole game of each, stored so that any change in what is said shows as a diff.

Set ACCESSIBLE_CARDS_REWRITE=1 to store them afresh, and then read them.
"""

import os
from pathlib import Path
from random import Random

import pytest

from tests.support.tables import QUICK, Sitting, people_for, retold

SEEDS = {"cribbage": 1, "99": 1, "snip-snap-snorum": 2, "chase-the-ace": 2, "blackberries": 4, "cheat": 1}
SEEDS |= {"gin-rummy": 1, "3-to-13": 1}
SEEDS |= {"hearts": 1, "whist": 1}
BOARD_GAME = ("Ann 4", "Tom pegs twelve", "8", "Ann", "Tom minus 2", "scores", "undo", "Ann has 45", "Ann 20")


class Transcribed(Sitting):
    def __init__(self, *set_up, **rules):
        super().__init__(*set_up, **rules)
        self.lines = self._answer()

    def hear(self, line, **how):
        reply = super().hear(line, **how)
        self.lines += [f"> {line}", *self._answer()]
        return reply

    def _answer(self):
        private = (f"    (to {name}) {self.private(name)}" for name in self.names if self.private(name))
        return [f"    {self.text}", *private]

    def compare(self, name):
        assert self.winners
        assert_sounds_as_stored(name, self.lines)


def assert_sounds_as_stored(name, lines):
    path, text = Path(__file__).parent / "transcripts" / f"{name}.txt", "\n".join(lines) + "\n"
    if os.environ.get("ACCESSIBLE_CARDS_REWRITE") == "1":
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("game", SEEDS)
def test_a_game_sounds_as_stored_both_dealt_and_refereed(game):
    people = people_for(game, 2 if game == "cribbage" else 3)
    dealt = Transcribed(game, people, dealt=True, seed=SEEDS[game], **QUICK[game])
    first_dealer = dealt.dealer
    dealt.play_out(Random(SEEDS[game])).compare(f"{game}-dealt")
    referee = Transcribed(game, people, **QUICK[game])
    referee.say(f"{first_dealer} deals")
    for lines, _ in retold(dealt):
        for line in lines:
            named = line.endswith("cheat") or getattr(referee.state, "leader", 0) is None
            referee.say(line if named else line.removeprefix(f"{referee.turn}: "))
    referee.compare(f"{game}-refereed")


def test_the_board_sounds_as_stored():
    board = Transcribed("board", "Ann,Tom", target=61)
    board.say(";".join(BOARD_GAME))
    board.compare("board")
