"""Matches among computer players, and how far to trust their win rates."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from typing import Any

from accessible_cards.english import capital
from accessible_cards.table.kit.game import Game
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import arrange

_Z_95 = 1.959964
_PROGRESS_REPORTS = 10


def simulate(
    game: Game[Any], levels: Sequence[Level], games: int, seed: int, rules: Mapping[str, str]
) -> Iterator[tuple[int, ...]]:
    """After each game, the places in `levels` that won it. Everyone moves round one seat between games."""
    seeds = Random(f"{seed} simulate")
    for played in range(games):
        if game.players[-1] == 1:
            # Each level plays the same deal alone.
            deal = seeds.getrandbits(48)
            yield tuple(place for place, level in enumerate(levels) if _winners(game, [level], rules, deal))
            continue
        places = [(seat + played) % len(levels) for seat in range(len(levels))]
        seated = [levels[place] for place in places]
        yield tuple(sorted(places[seat] for seat in _winners(game, seated, rules, seeds.getrandbits(48))))


def _winners(game: Game[Any], seated: Sequence[Level], rules: Mapping[str, str], seed: int) -> tuple[int, ...]:
    match = Match(arrange(game, (), seated, dealt=True, rules=rules, seed=seed))
    match.begin()
    while not match.over:
        match.advance()
    return tuple(match.position.state.winners)


def interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval for a win rate, as fractions."""
    if not games:
        return 0.0, 1.0
    square = _Z_95**2
    middle = (wins + square / 2) / (games + square)
    margin = _Z_95 * sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)


def play_matches(
    game: Game[Any],
    levels: Sequence[Level],
    games: int,
    seed: int,
    rules: Mapping[str, str],
    progress: Callable[[str], None],
) -> list[int]:
    wins = [0] * len(levels)
    every = max(games // _PROGRESS_REPORTS, 1)
    for played, winners in enumerate(simulate(game, levels, games, seed, rules), 1):
        for place in winners:
            wins[place] += 1
        if played % every == 0:
            progress(f"{played} of {games} games played.")
    return wins


def standings(levels: Sequence[Level], wins: Sequence[int], games: int) -> list[str]:
    lines = []
    for level, won in zip(levels, wins, strict=True):
        low, high = interval(won, games)
        rate = f"{won / games:.1%}, with a 95% interval of {low:.1%} to {high:.1%}"
        lines.append(f"{capital(level)} won {won} of {games}: {rate}.")
    return lines
