import pytest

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
    assert sitting.say("Ann 4; Tom 6; Ann 5") == "Ann, 5, making 9. Ann leads by 3."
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
