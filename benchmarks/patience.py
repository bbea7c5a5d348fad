"""How often Patience comes out, how long its answers take, and how much is said.

python -m benchmarks.patience [wins] [waits] [words] [--games N] [--levels hard,normal] [--turn 3]
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from itertools import product
from random import Random
from statistics import median

from accessible_cards.games import find_game
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.simulate import simulate
from benchmarks.opponents import Timed, percentile_95, rate
from tests.support.player import Player, keys_in_patience
from tests.support.tables import Sitting


def wins(asked):
    for level in map(Level, asked.levels.split(",")):
        timed, rules = Timed(find_game("patience")), {"turn": asked.turn, "deals": "any"}
        won = sum(map(bool, simulate(timed.game, [level], asked.games, asked.seed, rules)))
        print(f"{level}, turn={asked.turn}, {asked.games} of any deals: {rate(won, asked.games)}", flush=True)
        if timed.seconds:
            print(f"  a decision: {spread(timed.seconds)}")


def spread(seconds):
    middle, longest = median(seconds) * 1000, max(seconds) * 1000
    return f"median {middle:.1f} ms, 95th percentile {percentile_95(seconds):.0f} ms, longest {longest:.0f} ms"


def timed(task, *arguments, **more):
    started = time.thread_time()
    return task(*arguments, **more), time.thread_time() - started


def waits(asked):
    """The question is asked after up to 100 moves by a player who picks among the useful ones at random."""
    for turn in (1, 3):
        dealing, asking, answers = [], [], Counter()
        for seed in range(asked.seed, asked.seed + asked.games):
            sitting, seconds = timed(Sitting, "patience", dealt=True, seed=seed, turn=turn, level=list(Level)[seed % 3])
            dealing.append(seconds)
            random = Random(seed)
            for _ in range(random.randrange(100)):
                if not (sitting.state.stuck or sitting.state.offering):
                    sitting.match.make(random.choice(sitting.state.useful or sitting.match.view(0).moves[:1]), 0, by=0)
            answer, seconds = timed(sitting.say, "can I still win")
            asking.append(seconds)
            answers[answer.partition(".")[0]] += 1
        print(f"turn={turn}, dealing: {spread(dealing)}\n  can I still win: {spread(asking)}\n  {dict(answers)}")


def first_useful(player):
    player.press(keys_in_patience(player.heard))


def as_hard_would(player):
    """A move that Z does not offer is typed."""
    line = find_game("patience").choose(player.view, Level.HARD, Random(0)).move.words()
    if key := {"turn": "space", "finish": "f", "give up": "delete"}.get(line):
        player.press(key)
    elif line in (useful := [move.words() for move in player.state.useful]):
        player.press("z " * (useful.index(line) + 1), "enter")
    else:
        player.game.line(line, spoken=False)


def words(asked):
    """Everything spoken from the deal to the win, with Z pressed until it names the move."""
    for turn, (level, play) in product((1, 3), (("easy", first_useful), ("normal", as_hard_would))):
        counts = []
        for seed in range(asked.seed, asked.seed + asked.games):
            player = Player(detail="brief").start("patience", seed=seed, turn=turn, level=level)
            while not player.view.over:
                play(player)
            if player.state.winners:
                counts.append(sum(len(each.text.split()) for each in player.speaker.said))
            player.app.close()
        print(
            f"turn={turn}, {play.__name__}, {len(counts)} wins: median {median(counts):.0f} words, most {max(counts)}"
        )


def main():
    parts = {part.__name__: part for part in (wins, waits, words)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--levels", default="hard,normal,easy")
    parser.add_argument("--turn", default="3")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["ACCESSIBLE_CARDS_HOME"]:
        for name in asked.parts:
            parts[name](asked)


if __name__ == "__main__":
    main()
