"""Fits the model that ranks loose talk: python -m tools.train_talk

It learns from the model-written lines in tools/talk and tests/language, and from every other line of
../shared/cases/talk, apart from fresh.jsonl. A line's right candidates are those that leave a real table as its plain
wording does. Their summed chance is maximised, against all the other candidates and chatter.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import chain, count, tee
from random import Random

import numpy as np
from scipy.sparse import csr_array

from accessible_cards import commands as c
from accessible_cards.games import BOARD
from accessible_cards.language.accounting import CHANGING, loose_ends
from accessible_cards.language.mentions import words_in
from accessible_cards.language.normalise import stem
from accessible_cards.language.ranker import CHATTER, NOUGHT, STEP, Line
from accessible_cards.language.shapes import Shapes, kind_of
from tests.support.tables import ROOT
from tests.support.talk import POSITIONS, sat_down, standing, written_cases

FOLDER = ROOT / "tools" / "talk"
OUTSIDE = ROOT.parent / "shared" / "cases" / "talk"
MODEL = ROOT / "accessible_cards" / "language" / "ranker.json.gz"
SHAPES = [line for line in (FOLDER / "shapes.txt").read_text().splitlines() if not line.startswith("#")]
ROUNDS, BATCH, RATE, CAUTION, DROPOUT = 8, 256, 0.08, 0.2, 0.4
LEAST_WEIGHT, COMMON_WORDS, OFTEN = 0.03, 120, 60
SUITED = ("blackberries", "hearts", "whist", "gin-rummy", "3-to-13", "patience")
OPENINGS = (
    "er,|yeah,|yeah|erm|right,|oh,|okay|well,|so|now then,|ooh,|aye,|and|um,|right then|let's see,|hmm,|ah|och|right-o,"
)
ENDINGS = ", love|, please| then|, thanks|, dear|, pet| now|, thank you|, mate|, folks|, duck|, Grandad|, darling"


class Position:
    """A table at which lines are tried, and then taken back."""

    def __init__(self, *table):
        self.key, self.sitting = table, sat_down(*table[:3], dict(table[3]))
        self.talk, self.scene = self.sitting.table.talk, self.sitting.table.scene()
        self.outcomes = {}

    def command(self, line):
        sense = self.talk._standard(line) or self.talk.exactly(line)
        return sense and sense.first.command

    def after(self, lines):
        """How standard lines leave the table, or what they are if they leave it alone. None if one is at fault."""
        if lines not in self.outcomes:
            parts = self.sitting.match.timeline, self.sitting.table._memory
            kept = [{name: copy(value) for name, value in vars(part).items()} for part in parts]
            self.outcomes[lines] = self._after(lines)
            for part, values in zip(parts, kept, strict=True):
                vars(part).update(values)
        return self.outcomes[lines]

    def _after(self, lines):
        before = self._standing()
        for line in lines:
            if not (sense := self.talk.exactly(line)):
                return None
            if isinstance(sense.first.command, c.Query | c.Control):
                return line
            reply = self.sitting.hear(line, read=tee([replace(sense, sure=True)], 1)[0])
            if "I make it" in self.sitting.text or not (reply.ok or self.sitting.view.offering):
                return None
        return repr(sense.first.command if self._standing() == before else self._standing())

    def _standing(self):
        view = self.sitting.view
        asked = self.sitting.table._memory.question_for(view.seat)
        return (
            standing(self.sitting),
            view.prompt.text,
            asked and asked.question.text,
            *filter(None, [self.sitting.hidden]),
        )


@cache
def shapes_at(talk, stranger):
    """To stranger 1 or 2 the game is new. It knows only shapes that every game has, and of those not all."""
    shared = [each for each in shapes_at(BOARD.talk(), 0).all if not each.new] if stranger else ()
    kept = [
        each.line for each in shared if each.kind in ("move", "score") or len(each.line.split()[0]) % 2 == stranger % 2
    ]
    return Shapes(talk.grammar.phrases, kept or SHAPES)


_position = cache(Position)


def position_of(case):
    players = case.get("players") or ""
    players = players if isinstance(players, str) else ",".join(players)
    return _position(case["game"], tuple(case["before"]), players, tuple((case.get("rules") or {}).items()))


def training_cases():
    files = [*sorted(FOLDER.glob("lines-*.txt")), "table_talk.txt", "traps.txt"]
    written = (case for file in files for case in written_cases(file) if case.get("answer") != r"\?")
    cases = [case | {"line": line} for case in written for line in case["line"].split(" | ")]
    shared = [json.loads(line) for line in (OUTSIDE / "lines.jsonl").read_text().splitlines()]
    real = [case for case in shared if case["source"] != "written"]
    cases += [case for case in shared if case["source"] == "written"] + real[::2]
    random = Random(0)
    # A remark about cards is a remark in any game.
    remarks = [case["line"] for case in cases if not (case.get("means") or case.get("answer")) and case["game"] == "99"]
    for line in (OUTSIDE / "remarks.txt").read_text().splitlines()[::2] * 2 + remarks[::2]:
        cases += (
            {"game": game, "before": before, "line": line} for game, before in random.sample([*POSITIONS.values()], 2)
        )
    for name in ("remarks.txt", "conversation.txt"):
        for line in (OUTSIDE / name).read_text().splitlines()[::2]:
            words = words_in(line, {})
            # "Er, six" cannot be told from a call, whatever it meant that day.
            if len(words) > 3 or not any("number" in word.fills and word.mask != "one" for word in words):
                game, before = random.choice([*POSITIONS.values()])
                table = {"game": game, "before": before} if random.random() < 0.5 else random.choice(cases)
                table = {name: table.get(name) for name in ("game", "before", "players", "rules")}
                cases.append(table | {"line": line, "overheard": name == "conversation.txt"})
    return cases


def right_ones(case, position, words, candidates):
    """The numbers of those that come to the same as the case's plain wording, or that give its answer."""
    if not (means := tuple(case.get("means", ()))):
        asking = ((number, each.text) for number, each in enumerate(candidates) if each.shape.kind == "question")
        return [number for number, line in asking if answers(position, line, case["answer"])]
    plain, mends, merits = position.command(means[0]), re.search("^no,|undo| was | is on ", means[0]), {}
    for number, each in enumerate(candidates):
        kind, line = each.shape.kind, each.line(words)
        # A label may leave out a suit that does not matter.
        suitless = line if case["game"] in SUITED else re.sub(" of (clubs|diamonds|hearts|spades)", "", line)
        if "question" in (kind, kind_of(plain)):
            fits = kind == kind_of(plain) and _gist(position.command(line)) == _gist(plain)
        else:
            worth_trying = mends or not (each.instead or kind_of(plain) == "move" != kind)
            fits = worth_trying and position.after(means) in (position.after((line,)), position.after((suitless,)))
        if fits:
            # A name that could be the player's is, and a total that could be checked is.
            taken = len(each.roles) + (each.speaker is not None)
            echoed = any(word.text in ("box", "crib") and word.text in each.shape.line for word in words)
            merits[number] = (
                -line.count(";"),
                taken,
                echoed,
                type(position.command(line)) is type(plain),
                kind == kind_of(plain),
                line not in ("yes", "no"),
            )
    return [number for number, merit in merits.items() if merit == max(merits.values())]


def _gist(query):
    return [getattr(query, name, None) for name in ("topic", "seat", "rank", "blanks")]


@cache
def answers(position, line, pattern):
    if not position.talk.grammar.readings(line) or line in ("repeat", "pardon", "rules", "help"):
        return False
    position.sitting.hear(line)
    return bool(re.search(pattern, position.sitting.text, re.IGNORECASE))


def is_harmless(aside):
    """Said beside a line, it would leave its meaning alone."""
    words = words_in(aside, {})
    return 1 < len(words) < 6 and "?" not in aside and not any(word.fills or word.text in CHANGING for word in words)


def variants(case, random, asides):
    """The line as written, as a recogniser might give it, with a little more said, and as a stranger hears it."""
    line = case["line"]
    yield line, 0
    if case.get("overheard"):
        yield from [(line, random.choice((1, 2)))] * (random.random() < 0.3)
        return

    def padded():
        opening, ending = (random.choice(each.split("|")) * (random.random() < 0.4) for each in (OPENINGS, ENDINGS))
        return f"{opening} {line.rstrip('.!?')}{ending}{'?' * line.endswith('?')}"

    yield re.sub(r"(?<!\d)[,.!?;:]|[,.!?;:](?!\d)", "", padded()), 0
    yield padded(), 0
    aside = random.choice(asides)
    yield random.choice((f"{aside}. {line}", f"{line.rstrip('.')}, {aside}")), 0
    yield padded(), random.choice((1, 2))


def examples(cases, counts, known, common):
    """Each line with its candidates, and which of them are right. With none right, chatter is."""
    random, overheard = Random(0), (case["line"] for case in cases if case.get("overheard"))
    asides = [line.rstrip(".!") for line in overheard if is_harmless(line)]
    for case in cases:
        position = position_of(case)
        talk, scene, meant = position.talk, position.scene, bool(case.get("means") or case.get("answer"))
        if case.get("means") and position.after(tuple(case["means"])) is None:
            print("refused:", case["game"], case["line"], "=>", case["means"])
            continue
        for number, (text, stranger) in enumerate(variants(case, random, asides)):
            words, shapes = words_in(text, talk.grammar.seats), shapes_at(talk, stranger)
            if not 0 < len(words) <= 30 or sum(bool(word.fills) for word in words) > 12:
                break
            if not meant and talk.grammar.readings(text):
                continue
            # A rare word sometimes stands for one that has never been met.
            met = {
                word.mask
                for word in words
                if word.mask in known and not (number and random.random() < 0.6 / counts[word.mask])
            }
            fitting = shapes.fitting(words, scene.awaited)
            # A new game's own words are mostly new too.
            own = {key for each in fitting for key in each.keys} if stranger and random.random() < 0.7 else ()
            met = {mask for mask in met if mask in common or stem(mask) not in own}
            line = Line(
                words,
                met,
                asks="?" in text,
                game="" if stranger else talk.game,
                awaited=() if stranger == 2 else scene.awaited,
                last=scene.last,
            )
            candidates = list(shapes.candidates(words, talk.terms_in(line, common), fitting))
            right = right_ones(case, position, words, candidates) if meant else []
            if meant and not right and number:
                continue
            if meant and not right:
                print("no shape:", case["game"], case["line"], "=>", case.get("means") or case["answer"])
            yield line, candidates, right


def numbering():
    return defaultdict(count().__next__)


def matrix(rows, width=None):
    """Of ones, from each row's columns."""
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width or columns.max() + 1))


class Batch:
    """Some examples as arrays. Lines and mentions are two sorts of part, each with its own features and labels."""

    def __init__(self, examples, features, labels):
        parts, cells, rows, self.firsts, right = ([], []), {}, [], [], []
        for line, candidates, rights in examples:
            places, first = {}, len(rows)
            self.firsts.append(first)
            right += [first + 1 + each for each in rights] or [first]
            for each in (CHATTER, *map(line.cells, candidates)):
                rows.append([])
                for part, label in each:
                    sort = isinstance(part, int)
                    if part not in places:
                        places[part] = len(parts[sort])
                        parts[sort].append([features[sort][each] for each in sorted(line.features(part))])
                    rows[-1].append(cells.setdefault((sort, places[part], labels[sort][label]), len(cells)))
        self.made_of, self.right = matrix(rows), np.isin(np.arange(len(rows)), right)
        self.line_of = np.repeat(np.arange(len(self.firsts)), np.diff([*self.firsts, len(rows)]))
        cells, self.sorts = np.array(list(cells), np.int32), []
        for sort, each in enumerate(parts):
            has, mine = matrix(each), np.flatnonzero(cells[:, 0] == sort)
            used = np.unique(has.indices)
            self.sorts.append((has[:, used], used, mine, (cells[mine, 1], cells[mine, 2])))

    def spread(self, by_candidate, sorts, widths):
        """Sums a figure for each candidate into one for each feature and label."""
        by_cell = self.made_of.T @ by_candidate.astype(np.float32)
        for (has, used, mine, where), width in zip(sorts, widths, strict=True):
            table = np.zeros((has.shape[0], width), np.float32)
            table[where] = by_cell[mine]
            yield used, has.T @ table

    def gradients(self, weights, random):
        """Some features are hidden each time, so that no reading leans on one word."""
        values, sorts = np.zeros(self.made_of.shape[1], np.float32), []
        for (has, used, mine, where), table in zip(self.sorts, weights, strict=True):
            has = has.copy()
            has.data *= (random.random(has.nnz, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
            values[mine] = (has @ table[used])[where]
            sorts.append((has, used, mine, where))
        scores = self.made_of @ values
        errors = self._chances(scores) - self._chances(np.where(self.right, scores, -1e4))
        return self.spread(errors, sorts, [each.shape[1] for each in weights])

    def _chances(self, scores):
        chances = np.exp(scores - np.maximum.reduceat(scores, self.firsts)[self.line_of])
        return chances / np.add.reduceat(chances, self.firsts)[self.line_of]


def batched(examples):
    features, labels, examples = (numbering(), numbering()), (numbering(), numbering()), list(examples)
    Random(0).shuffle(examples)
    batches = [Batch(examples[n :: len(examples) // BATCH], features, labels) for n in range(len(examples) // BATCH)]
    return batches, [*map(list, features)], [*map(list, labels)]


def fit(batches, features, labels):
    """Each weight, with its feature and label, by AdaGrad, as a mean over the later rounds."""
    sizes = [(len(rows), len(columns)) for rows, columns in zip(features, labels, strict=True)]
    weights, squares = ([np.full(size, start, np.float32) for size in sizes] for start in (0, CAUTION))
    free, times, random = (
        [np.zeros(size, bool) for size in sizes],
        [np.zeros(size[0]) for size in sizes],
        np.random.default_rng(0),
    )
    # A rare feature has a weight only for chatter, and for the labels that it was right with.
    for batch in batches:
        for sort, (used, counts) in enumerate(batch.spread(batch.right, batch.sorts, [*map(len, labels)])):
            free[sort][used] |= counts > 0
            times[sort][used] += batch.sorts[sort][0].sum(axis=0)
    free[0][:, labels[0].index("chatter")] = True
    free = [(each | (often >= OFTEN)[:, None]) & (often > 1)[:, None] for each, often in zip(free, times, strict=True)]
    means = [np.zeros_like(each) for each in weights]
    for done in range(ROUNDS):
        for number in random.permutation(len(batches)):
            for sort, (used, gradient) in enumerate(list(batches[number].gradients(weights, random))):
                gradient *= free[sort][used]
                squares[sort][used] = sums = squares[sort][used] + gradient * gradient
                weights[sort][used] -= RATE * gradient / np.sqrt(sums)
        for mean, table in zip(means, weights, strict=True) if done >= ROUNDS // 2 else ():
            mean += table / (ROUNDS - ROUNDS // 2)
    for table, rows, columns in zip(means, features, labels, strict=True):
        for row, column in zip(*np.nonzero(abs(table) >= LEAST_WEIGHT), strict=True):
            yield rows[row], columns[column], float(table[row, column])


def train(cases):
    said = [
        (case, {word.mask for word in words_in(case["line"], position_of(case).talk.grammar.seats)}) for case in cases
    ]
    counts = Counter(mask for _, masks in said for mask in masks)
    known = {mask for case, masks in said for mask in masks if counts[mask] > 2 or not case.get("overheard")}
    overheard = Counter(mask for case, masks in said if case.get("overheard") for mask in sorted(masks))
    common, seen = {mask for mask, _ in overheard.most_common(COMMON_WORDS)}, set()

    def noting(examples):
        for line, candidates, right in examples:
            own = {key for each in candidates for key in each.shape.keys}
            seen.update(way for each in right for ways in loose_ends(line, candidates[each], own) for way in ways)
            yield line, candidates, right

    labels, weights = numbering(), defaultdict(str)
    for feature, label, weight in fit(*batched(noting(examples(cases, counts, known, common)))):
        weights[feature] += chr(labels[label]) + chr(NOUGHT + round(weight / STEP))
    lists = {
        "shapes": SHAPES,
        "words": sorted(known),
        "common": sorted(common),
        "seen": sorted(seen),
        "labels": list(labels),
    }
    return lists | {"weights": weights}


def main():
    MODEL.write_bytes(
        gzip.compress(json.dumps(train(training_cases()), separators=(",", ":"), ensure_ascii=False).encode(), mtime=0)
    )


if __name__ == "__main__":
    main()
