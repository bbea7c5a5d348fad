"""How often the referee ends on the right score when a family drops, repeats or swaps one call in twenty."""

import argparse

from tests.support.family import STYLES, Family

GAMES = ("99", "cribbage", "snip-snap-snorum", "chase-the-ace", "blackberries", "cheat")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--only", choices=GAMES)
    args = parser.parse_args()
    print("game               right  slips a game  questions per 100 calls  muddles within 3 questions  wrong seeds")
    for game in (args.only,) if args.only else GAMES:
        seeds = range(args.first_seed, args.first_seed + args.games)
        tallies = {seed: Family(game, seed, STYLES[seed % len(STYLES)]).play() for seed in seeds}
        muddles = [each for tally in tallies.values() for each in tally.muddles]
        calls, slips, questions, right = (
            sum(getattr(each, name) for each in tallies.values()) for name in ("calls", "slips", "questions", "right")
        )
        print(
            f"{game:17} {right / len(seeds):6.1%} {slips / len(seeds):13.1f} {100 * questions / calls:24.1f}",
            f"{sum(each <= 3 for each in muddles) / max(len(muddles), 1):27.1%} ",
            *[seed for seed, tally in tallies.items() if not tally.right][:8],
        )


if __name__ == "__main__":
    main()
