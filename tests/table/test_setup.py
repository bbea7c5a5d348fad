"""Choosing a game, its players and its house rules."""

import pytest

from accessible_cards.games import BOARD, find_game
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.setup import COMPUTER_NAMES, SetupError, arrange
from tests.support.tables import Sitting


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        *((name, "99") for name in ("99", "Ninety-Nine", "ninety nine", "ninetynine")),
        *((name, "chase-the-ace") for name in ("Chase the Ace", "pass_the_ace", "CUCKOO", "ranter-go-round")),
        ("SnipSnapSnorum", "snip-snap-snorum"),
        ("crib", "cribbage"),
    ],
)
def test_a_game_by_any_of_its_names(typed, game):
    assert find_game(typed).id == game


@pytest.mark.parametrize(
    ("game", "people", "rules", "reason"),
    [
        ("99", ["Ann"], {}, "2 to 10"),
        ("99", ["Ann", "ANN"], {}, "Two players"),
        ("99", ["Ann", " "], {}, "needs a name"),
        ("99", ["Ann", "x" * 25], {}, "too long"),
        ("99", ["Ann", "Undo"], {}, "own words"),
        ("99", ["Ann", "Seven"], {}, "own words"),
        ("99", ["Ann", "Tom"], {"lives": "0"}, "1 to 99"),
        ("99", ["Ann", "Tom"], {"lives": "-3"}, "1 to 99"),
        ("99", ["Ann", "Tom"], {"jokers": "yes"}, "no house rule"),
        ("99", ["Ann", "Tom"], {"below-zero": "maybe"}, "no or yes"),
        ("cheat", ["Ann", "Tom", "Sue"], {"cards": "2"}, "3 or more"),
        ("cribbage", ["Ann", "Tom", "Sue"], {"cards": "5"}, "for two"),
        ("snip-snap-snorum", ["Ann", "Tom"], {"winners": "2"}, "three or more"),
    ],
)
def test_a_wrong_set_up_says_how_to_put_it_right(game, people, rules, reason):
    with pytest.raises(SetupError, match=reason):
        arrange(find_game(game), people, dealt=False, rules=rules)


def test_the_board_keeps_points_or_lives_but_not_both():
    with pytest.raises(SetupError, match="not both"):
        arrange(BOARD, ["Ann", "Tom"], dealt=False, rules={"target": "121", "lives": "3"})


def test_house_rules_are_read_as_meant():
    house = arrange(find_game("99"), ["Ann", "Tom"], dealt=False, rules={"Below_Zero": " ON ", "LIVES": "five"}).house
    assert (house["below-zero"], house["lives"]) == ("yes", "5")


def test_a_computer_player_never_shares_a_persons_name():
    seats = arrange(find_game("99"), [COMPUTER_NAMES[0].lower()], [Level.EASY], dealt=True).seats
    assert seats.names[1] == COMPUTER_NAMES[1]


def test_control_characters_never_reach_a_name():
    assert Sitting("99", ["A\x1b[2Jnn\u202e", "Tom"]).names[0] == "A [2Jnn"
