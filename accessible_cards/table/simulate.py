"""Matches among computer players, and how far to trust their win rates."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from typing import Any

from accessible_cards.table.game import Game
from accessible_cards.table.match import Match
from accessible_cards.table.seats import Level
from accessible_cards.table.setup import arrange

_Z_95 = 1.959964


def simulate(
    game: Game[Any], levels: Sequence[Level], games: int, seed: int, rules: Mapping[str, str]
) -> Iterator[tuple[int, ...]]:
    """After each game, the places in `levels` that won it. Everyone moves round one seat between games."""
    seeds = Random(f"{seed} simulate")
    for played in range(games):
        places = [(seat + played) % len(levels) for seat in range(len(levels))]
        seated = [levels[place] for place in places]
        match = Match(arrange(game, (), seated, dealt=True, rules=rules, seed=seeds.getrandbits(48)))
        match.begin()
        while not match.over:
            match.advance()
        yield tuple(sorted(places[seat] for seat in match.position.state.winners))


def interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval for a win rate, as fractions."""
    if not games:
        return 0.0, 1.0
    square = _Z_95**2
    middle = (wins + square / 2) / (games + square)
    margin = _Z_95 * sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)
