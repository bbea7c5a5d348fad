import pytest

from tests.support.facts import mentions, numbers_in
from tests.support.tables import Sitting


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ("Tom 4", 4),
        ("Tom: 4; Tom pegs four", 8),
        ("Tom minus 2", -2),
        ("Tom 9; Tom -2", 7),
        ("Tom has 45", 45),
        ("6; Tom", 6),
    ],
)
def test_points(lines, score):
    sitting = Sitting("board")
    sitting.say(lines)
    assert sitting.state.scores == (0, score, 0)


def test_the_new_score_and_the_lead_are_read_back():
    sitting = Sitting("board")
    assert mentions(sitting.say("Ann 4; Tom 6; Ann 5"), "Ann", 5, 9, "Ann leads", 3)
    assert sitting.say("Tom has 9") == "Tom has 9, not 6. Ann and Tom lead by 9."


def test_the_target_ends_the_game_and_undo_reopens_it():
    sitting = Sitting("board", target=121)
    sitting.say("Tom has 119; Tom 4")
    assert (sitting.state.scores, sitting.winners) == ((0, 121, 0), ["Tom"])
    sitting.refuses("Ann 4")
    sitting.say("undo; Ann 4")


def test_lives_stop_at_0_and_the_last_player_in_wins():
    sitting = Sitting("board", lives=2)
    sitting.say("Tom loses three lives; Ann minus 1")
    assert sitting.state.scores == (1, 0, 2)
    sitting.refuses("Tom loses a life")
    sitting.say("Ann loses a life")
    assert sitting.winners == ["Sue"]


@pytest.mark.parametrize("line", ["Tom loses a life", "king", "Bob 4", "Tom 9999999", "total is 4"])
def test_what_is_no_score_is_refused(line):
    Sitting("board").refuses(line)


def test_the_lowest_wins_at_the_end_of_the_round_that_reaches_the_target():
    board = Sitting("board", target=100, wins="lowest")
    assert mentions(board.say("Ann 90, Tom 5, Sue 20; Ann 26"), 116, "Tom", "Sue", "to come")
    assert (board.state.scores, board.winners) == ((116, 5, 20), [])
    board.say("Tom 25; Sue 0")
    assert (board.state.scores, board.winners) == ((116, 30, 20), ["Sue"])


def test_a_count_down_ends_on_exactly_nothing():
    board = Sitting("board", "Ann,Tom", start=101)
    assert mentions(board.say("Ann treble twenty"), "Ann", 60, 41, "Tom", 101)
    assert "Bust, so still 41" in board.say("Tom 26 and 50; Ann 42")
    board.say("Tom 1; Tom double 12")
    assert (board.state.scores, board.winners) == ((41, 0), ["Tom"])


def test_rounds_are_read_and_changed():
    board = Sitting("board")
    board.say("Ann 10, Tom 5, Sue 0; Ann 7")
    assert mentions(board.say("whose score is still to come"), 2, "Tom", "Sue") and "Ann" not in board.text
    assert mentions(board.say("Tom had 12 in round one"), "round 1", 12, "Tom", "not 5")
    assert board.state.scores == (17, 12, 0)
    assert mentions(board.say("read round one"), 1, "Ann", 10, "Tom", 12, "Sue", 0)
    for line in ("read round three", "Tom had 12 in round three", "read round 0"):
        assert mentions(board.refuses(line), "latest", 2)
    board.say("game over")
    assert board.winners == ["Ann"]


def test_only_the_latest_rounds_are_kept():
    board = Sitting("board", "Ann")
    board.say(";".join(f"Ann {points}" for points in range(1, 53)))
    assert numbers_in(board.say("read round 52")) == [52, 52]
    assert "last 50" in board.refuses("read round 2")


def test_a_round_does_not_wait_for_someone_who_sits_out():
    board = Sitting("board", target=50, wins="lowest")
    board.say("Ann 30, Tom 40, Sue 20; Dave joins; Sue sits out; Ann 30, Tom 0, Dave 1")
    assert (board.state.scores, board.winners) == ((60, 40, 50, 41), ["Tom"])
