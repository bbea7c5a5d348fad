"""How much table talk is understood, and how fast: python -m benchmarks.table_talk [--misses]

It reads ../shared/cases/talk, all of which the wordings were fitted on, so it guards against slipping back and is no
measure of unseen talk. The peer is the plain grammar alone, which takes a line only if the whole of it is a command.
"""

import argparse
import json
import time
from collections import Counter
from statistics import median, quantiles

from tests.support.tables import ROOT
from tests.support.talk import POSITIONS, changes_a_game, outcome, sat_down

FOLDER = ROOT.parent / "shared" / "cases" / "talk"


def lines_of(name):
    return (FOLDER / name).read_text(encoding="utf-8").splitlines()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    cases = [json.loads(line) for line in lines_of("lines.jsonl")]
    for kind in ("real", "written"):
        tally = Counter()
        for case in (case for case in cases if (case["source"] == "written") == (kind == "written")):
            result, said = outcome(case)
            tally[result] += 1
            if options.misses and result != "right":
                print(f"  {result}: {case['game']}: {case['line']} -> {said}")
        print(f"{kind} lines: {dict(tally)} of {tally.total()}")
    for name in ("remarks.txt", "conversation.txt"):
        lines = lines_of(name)
        taken = {position: changes_a_game(position, lines) for position in POSITIONS}
        print(f"{name}, {len(lines)} lines, taken in each position:", {name: len(each) for name, each in taken.items()})
        if options.misses:
            print("  ", " | ".join(dict.fromkeys(line for each in taken.values() for line in each)))
    lines = [case["line"] for case in cases] + lines_of("remarks.txt")
    talk = sat_down(*POSITIONS["cribbage play"]).table.talk
    list(talk.senses("er, a six"))
    for name, read in (
        ("table talk", lambda line: next(talk.senses(line), None)),
        ("plain grammar", talk.grammar.readings),
    ):
        times = []
        for line in lines:
            began = time.perf_counter()
            read(line)
            times.append((time.perf_counter() - began) * 1000)
        print(f"{name}: median {median(times):.2f} ms, 95th percentile {quantiles(times, n=20)[-1]:.2f}")


if __name__ == "__main__":
    main()
