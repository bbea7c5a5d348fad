"""Matches among computer players, with progress and the standings in sentences."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from accessible_cards.english import capital
from accessible_cards.table.game import Game
from accessible_cards.table.seats import Level
from accessible_cards.table.simulate import interval, simulate

_PROGRESS_REPORTS = 10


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
