"""How well and how fast the computer players play: python -m benchmarks.opponents"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from statistics import mean, quantiles

from accessible_cards.commands import Lay
from accessible_cards.games import find_game
from accessible_cards.games.cribbage.bot.discards import options
from accessible_cards.games.cribbage.scoring import pips, score_play, total_of
from accessible_cards.games.cribbage.state import Discard
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.simulate import interval, simulate
from tests.support.tables import WORKED

EASY, NORMAL, HARD = Level
TABLES = ((HARD, EASY, EASY), (NORMAL, EASY, EASY), (HARD, NORMAL, NORMAL))


def greedy(view):
    """Keeps the best mean over the 46 starters, ignores the crib, and pegs the most at once, highest rank on a tie."""
    if isinstance(view.moves[0], Discard):
        return Discard(max(options(view), key=lambda option: round(option.hand, 9)).thrown)
    if not isinstance(view.moves[0], Lay):
        return view.moves[0]
    laid = [card.rank for card in view.state.pile]

    def points_then_rank(move):
        rank = move.card.rank
        return total_of(score_play([*laid, rank], view.state.total + pips(rank))), rank

    return max(view.moves, key=points_then_rank)


class Timed:
    """A game whose hard player is timed. With a `rival`, that plays every other seat."""

    def __init__(self, game, rival=None):
        self.seconds = []

        def choose(view, level, random):
            if rival and level is not HARD:
                return Choice(rival(view), "")
            started = time.thread_time()
            choice = game.choose(view, level, random)
            if level is HARD:
                self.seconds.append(time.thread_time() - started)
            return choice

        self.game = replace(game, choose=choose)


def rate(wins, games):
    low, high = interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def against_greedy(games, seed):
    timed, wins, thought = Timed(find_game("cribbage"), greedy), 0, []
    decisions = []
    for played, winners in enumerate(simulate(timed.game, (HARD, EASY), games, seed, {}), 1):
        wins += 0 in winners
        thought.append(sum(timed.seconds))
        decisions += timed.seconds
        timed.seconds.clear()
        if played % 1000 == 0 or played == games:
            print(f"Cribbage, hard against greedy, {played} games: {rate(wins, played)}", flush=True)
    print(
        f"  thought in a game: mean {mean(thought) * 1000:.0f} ms, first game {thought[0] * 1000:.0f} ms,",
        f"95th percentile {percentile_95(thought):.0f} ms, longest {max(thought) * 1000:.0f} ms",
    )
    print(f"  a decision: 95th percentile {percentile_95(decisions):.1f} ms")


def percentile_95(seconds):
    return quantiles(seconds, n=20, method="inclusive")[-1] * 1000


def levels(game, games, seed):
    timed = Timed(game)
    for table in TABLES:
        wins = Counter(place for winners in simulate(timed.game, table, games, seed, {}) for place in winners)
        print(f"{game.title}, {table[0]} against two {table[1]}: {rate(wins[0], wins.total())}", flush=True)
    fullest = (HARD,) * game.players[-1]
    usual = percentile_95(timed.seconds)
    timed.seconds.clear()
    list(simulate(timed.game, fullest, 2, seed, {}))
    print(f"  a decision: 95th percentile {usual:.1f} ms, and {percentile_95(timed.seconds):.1f} ms at a full table")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--greedy", type=int, default=400, help="games of Cribbage against greedy")
    parser.add_argument("--games", type=int, default=100, help="games at each table of three")
    parser.add_argument("--only", type=find_game, help="the one game whose levels are compared")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.greedy > 1:
        against_greedy(asked.greedy, asked.seed)
    if asked.games:
        for game in [asked.only] if asked.only else map(find_game, WORKED):
            levels(game, asked.games, asked.seed)


if __name__ == "__main__":
    main()
