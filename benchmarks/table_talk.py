"""How much table talk is understood, and how fast: python -m benchmarks.table_talk [--misses] [--lines FILE]

Nothing that it reads was trained on: the frozen lines beside it, fresh.jsonl, and every second real line in
../shared/cases/talk. Never train on them or edit them. The peer for speed is the exact grammar alone.
"""

import argparse
import json
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

from tests.support.tables import ROOT
from tests.support.talk import POSITIONS, sat_down, standing

FROZEN = Path(__file__).with_name("table_talk.jsonl")
OUTSIDE = ROOT.parent / "shared" / "cases" / "talk"


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def how_it_stands(sitting, case):
    """Where suits do not matter, a label may leave one out."""
    *facts, pile, counts, more = standing(sitting)
    pile = pile if case["game"] == "blackberries" else [card[0] for card in pile]
    return facts, pile, counts, more, sitting.state.company


def judged(case):
    """Right; right after a yes; missed, if nothing changed; or wrong. With what was said."""
    table = case["game"], case["before"], case["players"], case["rules"]
    sitting, plain = sat_down(*table), sat_down(*table)
    before = how_it_stands(sitting, case)
    labelled = all([plain.hear(line).ok for line in case.get("means", ())])  # noqa: C419
    wanted, moved = how_it_stands(plain, case), bool(case.get("means"))

    def is_right():
        # A line such as "hang on" or "we've lost track" shows only in what is said.
        same_words = sitting.text == plain.text or not moved or wanted != before
        answered = re.search(case.get("answer", ""), sitting.text, re.IGNORECASE)
        return labelled and how_it_stands(sitting, case) == wanted and same_words and answered

    sitting.hear(case["line"])
    said = sitting.text
    if is_right():
        return "right", said
    if how_it_stands(sitting, case) != before:
        return "wrong", said
    return "after a yes" if said.endswith("?") and sitting.hear("yes").ok and is_right() else "missed", said


def score(name, cases, misses):
    tally = Counter()
    for case in cases:
        result, said = judged(case)
        tally[result] += 1
        if misses and result != "right":
            print(f"  {result}: {case['game']}: {case['line']} -> {said}")
    print(f"{name}, {len(cases)}:", ", ".join(f"{each} {n} ({n / len(cases):.1%})" for each, n in tally.most_common()))


def overheard(position, lines):
    """How many of the lines change the game, and how many draw a question, each heard at the same point of it."""
    sitting, tally = sat_down(*POSITIONS[position]), Counter(taken=0, asked=0)
    before, prompt = sitting.match.position, sitting.view.prompt
    for line in lines:
        reply = sitting.hear(line)
        tally["taken"] += sitting.match.position != before
        tally["asked"] += sitting.view.offering or sitting.view.asking
        if reply.moved or sitting.view.offering or sitting.view.prompt != prompt:
            sitting = sat_down(*POSITIONS[position])
    return tally


def timed(cases):
    times = {"loose talk": [], "exact grammar": []}
    for case in cases:
        table = sat_down(case["game"], case["before"], case["players"], case["rules"]).table
        table.meaning_of("er, a six")
        for name, read in zip(times, (table.meaning_of, table.talk.grammar.readings), strict=True):
            began = time.process_time()
            read(case["line"])
            times[name].append((time.process_time() - began) * 1000)
    for name, each in times.items():
        print(f"{name}: median {median(each):.2f} ms, 95th percentile {quantiles(each, n=20)[-1]:.2f}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--lines", type=Path, default=FROZEN)
    options = parser.parse_args()
    frozen = [json.loads(line) for line in lines_of(options.lines)]
    score("frozen moves and questions", [case for case in frozen if case.get("means") != []], options.misses)
    score("frozen remarks", [case for case in frozen if case.get("means") == []], options.misses)
    timed(frozen[::3])
    score("fresh.jsonl", [json.loads(line) for line in lines_of(OUTSIDE / "fresh.jsonl")], options.misses)
    real = [case for case in map(json.loads, lines_of(OUTSIDE / "lines.jsonl")) if case["source"] != "written"]
    score("real lines", real[1::2], options.misses)
    for name, share in (("remarks.txt", 1), ("conversation.txt", len(POSITIONS))):
        lines = lines_of(OUTSIDE / name)[1::2]
        tallies = {each: overheard(each, lines[number % share :: share]) for number, each in enumerate(POSITIONS)}
        print(f"{name}, {len(lines) // share} lines in each position:")
        for kind in ("taken", "asked"):
            counts = {position: tally[kind] for position, tally in tallies.items()}
            print(f"  {kind} {sum(counts.values()) * share / len(lines) / len(POSITIONS):.2%}", counts)


if __name__ == "__main__":
    main()
