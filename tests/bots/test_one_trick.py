"""No single idea, played over and over, should beat the computer."""

from random import Random

import pytest

from accessible_cards.cards import Rank
from accessible_cards.games import find_game
from accessible_cards.games.cheat.dealing import is_honest
from accessible_cards.games.cheat.rules import Call, Claimed
from accessible_cards.table.kit.seats import Level
from tests.support.one_trick import TRICKS, wins_of
from tests.support.tables import QUICK
from tests.support.views import view_of

GAMES = 6
SHORT = QUICK | {"99": {"lives": "1"}, "hearts": {"target": "1"}, "whist": {"target": "1"}}
DUMPS = [f"dumps as its longest rank, true claims first: {claims}" for claims in (0, 1, 2, 3)]


@pytest.mark.parametrize(
    ("game", "trick"), [(game, each) for game in TRICKS if game != "cheat" for each in TRICKS[game]]
)
def test_two_hard_players_beat_one_trick(game, trick):
    assert wins_of(game, trick, GAMES, 5, rules=SHORT[game]) < GAMES / 2


@pytest.mark.parametrize(("level", "rivals"), [(Level.HARD, 2), (Level.NORMAL, 1)])
@pytest.mark.parametrize("trick", DUMPS)
def test_dumping_a_hand_does_not_win_cheat(trick, level, rivals):
    assert wins_of("cheat", trick, 2, 5, level=level, rivals=rivals) == 0


@pytest.mark.parametrize(
    "trick",
    [
        "adds three cards, always",
        "adds three cards, once found honest",
        "adds three cards, after seven true claims",
        "swaps in odd cards and adds three, every third turn",
        "never lies, longest rank first",
        "never lies, shortest rank first",
    ],
)
def test_neither_small_lies_nor_honesty_alone_win_cheat(trick):
    assert wins_of("cheat", trick, GAMES, 5) < GAMES / 2


def choices(hand, level=Level.HARD, **state):
    state = {"counts": (30, 30, 30), "caught": (0, 0, 0), "cleared": (0, 0, 0), **state}
    view = view_of("cheat", hand, (0, 0, 0), **state)
    return [find_game("cheat").choose(view, level, Random(seed)) for seed in range(30)]


def answers(level=Level.HARD, *, wad=False, **record):
    claims = (Claimed(2, 1, Rank.FOUR, wad),)
    return choices("5C 9C", level, claims=claims, open=True, waiting=(0, 1), face_down=1, **record)


@pytest.mark.parametrize("level", Level)
def test_every_level_calls_a_wad(level):
    assert all(each.move == Call() and "wad" in each.why for each in answers(level, wad=True, cleared=(0, 0, 5)))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("hand", ["2C 2D 2H 2S 2C 2D 9C 9D 9H 9S 9C 9D", "2C 3C 4C 5C 6C 9C 9D", "2C 3C 4C 5C 6C 9C"])
def test_no_level_lays_a_wad(level, hand):
    assert all(len(each.move.cards) <= each.move.count + 3 for each in choices(hand, level))


@pytest.mark.parametrize(
    ("record", "why"),
    [
        ({"stood": (0, 0, 1), "miscounted": (0, 0, 1)}, "lied more often"),
        ({"caught": (0, 0, 1), "cleared": (0, 0, 2), "counts": (30, 30, 9)}, "nearly out"),
    ],
)
def test_a_known_liar_is_always_called(record, why):
    assert all(each.move == Call() and why in each.why for each in answers(**record))


def test_an_old_lie_is_forgiven_so_that_the_game_can_end():
    assert Call() not in [each.move for each in answers(caught=(0, 0, 1), cleared=(0, 0, 20), counts=(30, 30, 9))]


def test_a_player_found_honest_twice_may_lay_one_card():
    assert Call() not in [each.move for each in answers(cleared=(0, 0, 2))]


def test_the_computer_does_not_bluff_when_it_is_sure_to_be_called():
    assert all(is_honest(each.move, each.move.cards) for each in choices("2C 5D 9C 9D 9H KC KD", caught=(1, 0, 0)))
