"""A linear model that scores each candidate for a line, against chatter. `tools/train_talk.py` fits it.

A line has parts: itself, and each of its mentions. A part has features, and a candidate gives it labels, such as its
shape or the blank that a mention fills. The score is the sum of the weights of every feature for every label.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from accessible_cards.language.mentions import NAME, Word
from accessible_cards.language.normalise import stem
from accessible_cards.language.shapes import Candidate, Shape

Part = int | frozenset[str]
"""A mention's place, or else the whole line, with these stems masked."""
Cell = tuple[Part, str]
NOUGHT, STEP = 1000, 0.02
_MOST_SHAPES = 16
CHATTER: list[Cell] = [(frozenset(), "chatter")]


class Model(NamedTuple):
    shapes: Sequence[str]
    words: Container[str]
    common: Container[str]
    seen: Container[str]
    """Each shape, with each thing that it has been seen to account for."""
    labels: Sequence[str]
    weights: Mapping[str, str]
    """For each feature, pairs of characters: a label's number, and its weight in steps from nought. Text loads fast."""


@cache
def model() -> Model:
    stored = json.loads(gzip.decompress(files(__package__).joinpath("ranker.json.gz").read_bytes()))
    return Model(**stored | {name: frozenset(stored[name]) for name in ("words", "common", "seen")})


class Line:
    def __init__(
        self, words: Sequence[Word], known: Container[str], *, asks: bool, game: str, awaited: Iterable[str], last: str
    ) -> None:
        """`last` is the last move and its player, normalised."""
        self.words = words
        self.mentions = [place for place, word in enumerate(words) if word.fills]
        self.masks = [word.mask if word.fills or word.mask in known else "_" for word in words]
        self.last = f" {last}"
        self._game = game
        self._setting = [f"game {game}", *(f"awaits {each}" for each in awaited), *["?"] * asks]

    def cells(self, candidate: Candidate) -> list[Cell]:
        shape, roles = candidate.shape, candidate.roles
        cells: list[Cell] = [(shape.keys, label) for label in _labels(shape)]
        if candidate.instead:
            cells.append((shape.keys, "instead"))
        for place in self.mentions:
            if place == candidate.speaker:
                cells += (place, "speaker"), (place, f"{shape.name}/speaker")
            elif place in roles:
                cells += (place, f"as {shape.blanks[roles[place]]}"), (place, f"{shape.name}/{roles[place]}")
                cells.append((place, "instead/taken" if candidate.instead else "taken"))
            else:
                cells += (place, f"{shape.kind}/aside"), (place, f"{shape.name}/aside")
                cells.append((place, "instead/aside" if candidate.instead else "aside"))
        return cells

    def features(self, part: Part) -> set[str]:
        return set(self._of_mention(part) if isinstance(part, int) else self._of_line(part))

    def plain(self, keys: frozenset[str] = frozenset()) -> list[str]:
        """Cards and numbers are alike here, so that what is learnt of one holds for the others."""
        return [
            "KEY" if keys and stem(word.text) in keys else "#" if "card" in word.fills and mask != "one" else mask
            for word, mask in zip(self.words, self.masks, strict=True)
        ]

    def _of_line(self, keys: frozenset[str]) -> Iterator[str]:
        plain, words = self.plain(keys), self.words
        yield from ("", *self._setting, f"length {min(len(plain), 14) // 2}", f"strange {min(plain.count('_'), 3)}")
        yield "mentions " + " ".join(self.masks[place] for place in self.mentions[:4])
        if keys:
            strange = sum(mask == "_" and each == "KEY" for mask, each in zip(self.masks, plain, strict=True))
            yield from (f"keys {number}" for number in range(len(keys)))
            yield from (f"strange keys {min(strange, 2)}", f"besides keys {min(len(plain) - len(keys), 8)}")
        padded = ["^", *plain, "$"]
        yield from map(" ".join, pairwise(padded))
        yield from map(" ".join, zip(padded, padded[1:], padded[2:], strict=False))
        denied = False
        for place, each in enumerate(plain):
            root = stem(each)
            yield from (each, f"~{root}", f"{self._game}: {root}")
            yield from (f"{root} .. {stem(later)}" for later in plain[place + 2 : place + 5])
            if words[place].fills:
                yield from (self.masks[place], f"{self._game}: {self.masks[place]}")
            if place and words[place].opens:
                yield from (f", {each}", f"{plain[place - 1]} ,")
            if place >= len(plain) - 3:
                yield f"late {root}"
            if place < 3:
                yield f"early {root}"
            if denied and not words[place].opens:
                yield f"denied {root}"
            denied = each in ("not", "never", "no") or (denied and not words[place].opens and each != "but")

    def _of_mention(self, place: int) -> Iterator[str]:
        words, word = self.words, self.words[place]
        plain = ["^", "^", *self.plain(), "$", "$"]
        before2, before, _, after, after2 = plain[place : place + 5]
        same = [other for other in self.mentions if (words[other].mask == NAME) == (word.mask == NAME)]
        closes = place + 1 == len(words) or words[place + 1].opens
        found = [
            word.mask,
            f"{word.mask} in {self._game}",
            f"first {same[0] == place} last {same[-1] == place}",
            f"opens {word.opens} closes {closes}",
            *(f"{word.mask} {each}" for each in self._setting[1:]),
            *(f"<{before}", f"<{before2} {before}", f">{after}", f">{after} {after2}", f"<{before}>{after}"),
            *(f"<<{before2}", f">>{after2}", f"<{before} {word.opens}", f">{after} {closes}"),
            *(f"earlier {stem(each)}" for each in plain[max(place - 4, 2) : place + 2]),
            *(f"later {stem(each)}" for each in plain[place + 3 : place + 8]),
        ]
        if f" {word.text} " in self.last:
            found += ("just said", f"just said <{before}", f"just said >{after}")
        if any(words[other].text == word.text for other in same if other != place):
            found.append("said twice")
        if word.mask != NAME:
            found.append(f"={word.text} in {self._game}" if len(word.text) < 6 else "=")
        return (f"{'N' if word.mask == NAME else 'T'}|{each}" for each in found)


@lru_cache(maxsize=1024)
def _labels(shape: Shape) -> tuple[str, ...]:
    """Shapes with a word or a blank in common learn from each other."""
    gist = shape.line.partition(" about ")[0] if shape.kind == "question" else shape.line
    pieces = () if shape.new else (gist,) if shape.kind == "question" else gist.replace(";", " ;").split()
    return shape.name, f"a {shape.kind}", *(f"with {each}" for each in dict.fromkeys(pieces))


class Scorer:
    def __init__(self, line: Line, model: Model) -> None:
        self._line, self._model = line, model
        self._parts: dict[Part, dict[str, int]] = {}

    def score(self, cells: Iterable[Cell]) -> float:
        return sum((self._parts.get(part) or self._sums(part)).get(label, 0) for part, label in cells) * STEP

    def likeliest(self, shapes: Iterable[Shape]) -> list[Shape]:
        """By the line alone. There is no time to fill every shape in every way."""
        return nlargest(_MOST_SHAPES, shapes, key=lambda each: self.score((each.keys, name) for name in _labels(each)))

    def _sums(self, part: Part) -> dict[str, int]:
        sums: defaultdict[int, int] = defaultdict(int)
        for feature in self._line.features(part):
            pairs = map(ord, self._model.weights.get(feature, ""))
            for label, weight in zip(pairs, pairs, strict=True):
                sums[label] += weight - NOUGHT
        self._parts[part] = {self._model.labels[label]: total for label, total in sums.items()}
        return self._parts[part]
