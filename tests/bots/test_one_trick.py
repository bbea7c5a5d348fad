"""No single idea, played over and over, should beat the computer."""

from random import Random

import pytest

from accessible_cards.cards import Rank
from accessible_cards.games import find_game
from accessible_cards.games.cheat.dealing import is_honest
from accessible_cards.games.cheat.rules import Call, Claimed
from accessible_cards.table.seats import Level
from tests.support.one_trick import TRICKS, wins_of
from tests.support.tables import QUICK
from tests.support.views import view_of

GAMES = 6
SHORT = QUICK | {"99": {"lives": "1"}}
DUMPS = ["dumps as one card", "dumps as its longest rank", "dumps as one card after two true claims"]


@pytest.mark.parametrize(
    ("game", "trick"), [(game, each) for game in TRICKS if game != "cheat" for each in TRICKS[game]]
)
def test_two_hard_players_beat_one_trick(game, trick):
    assert wins_of(game, trick, GAMES, 5, rules=SHORT[game]) < GAMES / 2


@pytest.mark.parametrize(("level", "rivals"), [(Level.HARD, 1), (Level.HARD, 2), (Level.NORMAL, 1)])
@pytest.mark.parametrize("trick", DUMPS)
def test_dumping_a_hand_does_not_win_cheat(trick, level, rivals):
    assert wins_of("cheat", trick, 2, 5, level=level, rivals=rivals) == 0


@pytest.mark.parametrize("trick", ["never lies, longest rank first", "never lies, shortest rank first"])
def test_checking_for_dumps_does_not_hand_cheat_to_an_honest_player(trick):
    assert wins_of("cheat", trick, 6, 5) <= 2


def choices(hand, **state):
    state = {"counts": (30, 30, 30), "caught": (0, 0, 0), "cleared": (0, 0, 0), **state}
    view = view_of("cheat", hand, (0, 0, 0), **state)
    return [find_game("cheat").choose(view, Level.HARD, Random(seed)) for seed in range(30)]


def answers(count, **record):
    claims = (Claimed(2, count, Rank.FOUR),)
    return choices("5C 9C", claims=claims, open=True, waiting=(0, 1), face_down=1, **record)


@pytest.mark.parametrize(
    ("count", "record", "why"),
    [
        (3, {}, "nobody has checked"),
        (3, {"caught": (0, 0, 1), "cleared": (0, 0, 1)}, "lied before"),
        (1, {"cleared": (0, 0, 1)}, "more to lay"),
    ],
)
def test_a_claim_that_could_hide_a_hand_is_always_called(count, record, why):
    assert all(each.move == Call() and why in each.why for each in answers(count, **record))


def test_a_player_found_honest_twice_may_lay_one_card():
    assert Call() not in [each.move for each in answers(1, cleared=(0, 0, 2))]


def test_the_computer_does_not_bluff_when_it_is_sure_to_be_called():
    assert all(is_honest(each.move, each.move.cards) for each in choices("2C 5D 9C 9D 9H KC KD"))
