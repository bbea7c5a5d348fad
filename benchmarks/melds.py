"""Gin Rummy beside OpenSpiel's, and how well 3 to 13 is played: python -m benchmarks.melds"""

import argparse
from collections import Counter
from random import Random

from accessible_cards.games import find_game
from accessible_cards.table.play.simulate import simulate
from benchmarks.opponents import EASY, HARD, NORMAL, Timed, percentile_95, rate
from tests.support.gin_in_step import check, new_game, play_game, simple_bots_move


def in_step(hands, seed):
    endings, differences = check(hands, seed)
    print(f"Gin Rummy, in step with OpenSpiel for {hands} hands: {dict(endings)}")
    for difference, times in differences.items():
        print(f"  {difference}: {times} times", flush=True)


def against_the_simple_bot(games, seed):
    timed, random, wins = Timed(find_game("gin-rummy")), Random(seed), 0
    for played in range(games):
        ours, match = played % 2, new_game(random.getrandbits(48))

        def choose(hand, view, ours=ours):
            return timed.game.choose(view, HARD, random).move if view.seat == ours else simple_bots_move(hand, view)

        play_game(match, choose, Counter())
        wins += ours in match.position.state.winners
    print(f"Gin Rummy, hard against OpenSpiel's simple bot, {games} games: {rate(wins, games)}")
    print(f"  a decision: 95th percentile {percentile_95(timed.seconds):.1f} ms", flush=True)


def levels(name, games, seed):
    timed = Timed(find_game(name))
    rivals = timed.game.usual_players - 1
    for one, others in ((HARD, EASY), (NORMAL, EASY), (HARD, NORMAL)):
        results = simulate(timed.game, (one, *[others] * rivals), games, seed, {})
        wins = sum(winners == (0,) for winners in results)
        print(f"{timed.game.title}, {one} against {rivals} {others}, {games} games: {rate(wins, games)}", flush=True)
    print(f"  a decision: 95th percentile {percentile_95(timed.seconds):.1f} ms, longest {max(timed.seconds):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--in-step", type=int, default=3000, help="hands of Gin Rummy to check")
    parser.add_argument("--simple", type=int, default=300, help="games against OpenSpiel's simple bot")
    parser.add_argument("--games", type=int, default=100, help="games for each pair of levels")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.in_step:
        in_step(asked.in_step, asked.seed)
    if asked.simple:
        against_the_simple_bot(asked.simple, asked.seed)
    for name in ("gin-rummy", "3-to-13") if asked.games else ():
        levels(name, asked.games, asked.seed)


if __name__ == "__main__":
    main()
