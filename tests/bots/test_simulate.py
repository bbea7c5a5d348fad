from dataclasses import replace

import pytest

from accessible_cards.games import find_game
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.simulate import interval, simulate


def test_seats_rotate():
    game, seats = find_game("snip-snap-snorum"), []

    def choose(view, level, random):
        if level is Level.HARD:
            seats.append(view.seat)
        return game.choose(view, level, random)

    games = simulate(replace(game, choose=choose), [Level.EASY, Level.HARD, Level.EASY], 6, 1, {})
    assert [seats[-1] for _ in games] == [1, 0, 2, 1, 0, 2]


def test_partners_share_a_win():
    winners = set(simulate(find_game("cribbage"), [Level.EASY] * 4, 4, 1, {"target": "61"}))
    assert winners <= {(0, 2), (1, 3)}


def test_hard_is_credited_with_its_wins():
    winners = list(simulate(find_game("snip-snap-snorum"), [Level.EASY, Level.EASY, Level.HARD], 30, 1, {}))
    assert winners.count((2,)) > 15


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilson_interval(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)
