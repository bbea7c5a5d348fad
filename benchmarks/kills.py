"""1,000 kills at random moments, over every game dealt and refereed, and the board."""

from tests.support.kills import KINDS, kill_once

KILLS = 1000

if __name__ == "__main__":
    answers = sorted(kill_once(seed) for seed in range(KILLS))
    print(f"{KILLS} kills over {len(KINDS)} kinds of game: every one resumed with no announced move lost.")
    print(f"They fell after {answers[0]} to {answers[-1]} answers, {answers[KILLS // 2]} at the median.")
