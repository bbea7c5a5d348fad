"""What a loose line could stand for: each shape of standard line, with its blanks filled from the line's mentions.

The model knows some shapes, such as `{seat} minus {number}`. Every other phrase of the game is a shape too, which is
tried if the line has its words. That is how a new game is understood with no training.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

from accessible_cards import commands as c
from accessible_cards.language.calls import THEN
from accessible_cards.language.grammar import Grammar, Phrase
from accessible_cards.language.mentions import NAME, Word
from accessible_cards.language.normalise import normalise, stem
from accessible_cards.language.slots import Slot

AND_SO_ON = "; ..."
_SAME_NUMBER = "{=number}"
_BLANK = re.compile(r"\{(?:\w+:)?(\w+)\}")
_CHOICE = re.compile(r"\(([^()]*)\)")
_OPTIONAL = re.compile(r"\[[^\[\]]*\]")
_ALIKE = {"signed": "number", "seats_with_and": "seats"}
_SAMPLES = {
    "seat": "Ann",
    "seats": "Ann and Tom",
    "card": "a six of clubs",
    "cards": "a six and a king",
    "rank": "six",
    "ranks": "sixes",
    "suit": "clubs",
    "number": "14",
    "name": "Zed",
    "terms": "pair",
}
_LITTLE = frozenset(normalise("a an the is are was it its I my me to of for in on and do does what's what s").split())
_MENTIONED = {"seat", "card", "rank", "ranks", "suit", "number", "name"}
_ONLY_EXACT = c.Attendance | c.Sort | c.Lay | c.SetRule
_ANSWERS = {"yes": "yes", "no": "yes", "I don't know": "I don't know"}
"""Each is tried only when this is on offer."""
_EVERYONE = frozenset(
    map(stem, ("everyone", "everybody", "every", "all", "each", "apiece", "we", "us", "rest", "others"))
)
"""Without one of these, "four to Bob" would be for all at a table with no Bob."""
_MOST_OF_A_KIND = 5
_MOST_WAYS = 40


class Filling(NamedTuple):
    text: str
    places: tuple[int, ...]


@dataclass(frozen=True)
class Shape:
    line: str
    kind: str
    """Move, score, correction, question or request."""
    replaces: bool
    """It may be said in place of the last call."""
    new: bool = False
    """The model does not know it, and ranks it by its kind."""
    keys: frozenset[str] = frozenset()
    """The stems that a line must have, for a new shape to be tried."""

    @cached_property
    def name(self) -> str:
        return f"new {self.kind}" if self.new else self.line

    @cached_property
    def blanks(self) -> list[str]:
        return _BLANK.findall(self.line)

    @cached_property
    def needs(self) -> set[str]:
        """The kinds of mention without which it cannot be filled."""
        return {{"seats": "seat", "cards": "card"}.get(each, each) for each in self.blanks} & _MENTIONED


class Candidate(NamedTuple):
    shape: Shape
    text: str
    roles: Mapping[int, int]
    """For each mention that it takes, by its place in the line, which blank it fills."""
    speaker: int | None = None
    """The place of its player's name."""
    instead: bool = False

    def line(self, words: Sequence[Word]) -> str:
        return "no, " * self.instead + ("" if self.speaker is None else f"{words[self.speaker].text}: ") + self.text


class Shapes:
    def __init__(self, phrases: Sequence[Phrase], known: Iterable[str]) -> None:
        self._slots = _own_slots(phrases)
        self.all = _shapes_of_a_game(tuple(phrases), tuple(known))

    def fitting(self, words: Sequence[Word], awaited: Container[str]) -> list[Shape]:
        stems, kinds = {stem(word.text) for word in words}, {kind for word in words for kind in word.fills}
        return [
            shape
            for shape in self.all
            if shape.keys <= stems
            and shape.needs <= kinds
            and not (shape.line.startswith("everyone") and stems.isdisjoint(_EVERYONE))
            and (shape.line not in _ANSWERS or _ANSWERS[shape.line] in awaited)
        ]

    def candidates(self, words: Sequence[Word], terms: str, shapes: Iterable[Shape]) -> Iterator[Candidate]:
        """`terms` are those of the words that are in the rules."""
        fillings = self._fillings(words) | {"terms": [Filling(terms, ())] * bool(terms)}
        for shape in shapes:
            for text, roles in _ways(shape, [fillings.get(blank, ()) for blank in shape.blanks]):
                if shape.new and any(
                    words[place].mask == "one" and shape.blanks[n] == "card" for place, n in roles.items()
                ):
                    continue
                named = shape.kind == "move" and not shape.line.startswith("{seat}")
                speakers = [each.places[0] for each in fillings["seat"] if named and each.places[0] not in roles]
                for speaker, instead in product((None, *speakers), (False, True)[: 1 + shape.replaces]):
                    yield Candidate(shape, text, roles, speaker, instead)

    def _fillings(self, words: Sequence[Word]) -> dict[str, list[Filling]]:
        found: dict[str, list[Filling]] = {"seat": []}
        for place, word in enumerate(words):
            for kind, text in word.fills.items():
                found.setdefault(kind, []).append(Filling(text, (place,)))
        cards = [each for each in found.get("card", ()) if words[each.places[0]].mask != "one"]
        names = found["seat"]
        found["seats"] = [_joined(each) for each in (names, names[1:], names[:-1]) if each[1:]]
        found["cards"] = [_joined(each) for each in (cards, cards[1:], cards[:-1]) if each[1:]]
        return found | {name: _stretch(slot, words) for name, slot in self._slots.items()}


@lru_cache(maxsize=32)
def _shapes_of_a_game(phrases: tuple[Phrase, ...], known: tuple[str, ...]) -> list[Shape]:
    """Those of the known shapes that its grammar reads, and new ones for the commands that they leave out."""
    grammar = Grammar(phrases, ("Ann", "Tom"))
    own = _own_slots(phrases)
    examples = [f"{example} " for slot in own.values() for example in slot.examples]
    samples = {name: next(filter(re.compile(own[name].pattern).fullmatch, examples), "") for name in own} | _SAMPLES

    def commands(line: str) -> list[c.Command]:
        sample = _BLANK.sub(lambda blank: samples.get(blank[1]) or "zz zz", line.replace("{=", "{"))
        calls = [grammar.readings(part, spoken=True) for part in sample.removesuffix(AND_SO_ON).split(THEN)]
        return [each.command for each in calls[0]] if all(calls) else []

    read = {line: found for line in known if (found := commands(line))}
    covered = {_gist(each) for found in read.values() for each in found}
    shapes = [_shape(line, found[0]) for line, found in read.items()]
    for phrase in phrases:
        for line in (line for form in phrase.forms for line in islice(_barest(form), _MOST_WAYS)):
            keys = frozenset(map(stem, set(normalise(_BLANK.sub(" ", line)).split()) - _LITTLE))
            if (keys or line.count("{") > 1) and (found := commands(line)):
                if _gist(found[0]) in covered or isinstance(found[0], _ONLY_EXACT) or kind_of(found[0]) == "request":
                    break
                shapes.append(_shape(line, found[0], new=True, keys=keys))
    return list(dict.fromkeys(shapes))


def _own_slots(phrases: Iterable[Phrase]) -> dict[str, Slot]:
    return {name: slot for each in phrases for name, slot in each.slots.items() if name not in (*_SAMPLES, "topic")}


def _ways(shape: Shape, choices: Sequence[Sequence[Filling]]) -> Iterator[tuple[str, dict[int, int]]]:
    def filled(way: Iterable[Filling]) -> str:
        texts = (each.text for each in way)
        text = _BLANK.sub(lambda blank: next(texts), shape.line.removesuffix(AND_SO_ON))
        return text.replace(_SAME_NUMBER, re.findall(r"\d+", text)[-1]) if _SAME_NUMBER in text else text

    if shape.line.endswith(AND_SO_ON):
        if len({len(each) for each in choices}) == 1 and choices[0][1:]:
            roles = {place: n for n, fillings in enumerate(choices) for each in fillings for place in each.places}
            yield THEN.join(map(filled, zip(*choices, strict=True))), roles
        return
    for way in product(*(each[-_MOST_OF_A_KIND:] for each in choices)):
        roles = {place: blank for blank, each in enumerate(way) for place in each.places}
        numbers = (each.places for each, blank in zip(way, shape.blanks, strict=True) if blank == "number")
        if len(roles) == sum(len(each.places) for each in way) and all(a < b for a, b in pairwise(numbers)):
            yield filled(way), roles


def _joined(fillings: Sequence[Filling]) -> Filling:
    return Filling(" and ".join(each.text for each in fillings), tuple(each.places[0] for each in fillings))


def _stretch(slot: Slot, words: Sequence[Word]) -> list[Filling]:
    """Each longest run of words that a game's own kind of blank takes, such as a count. Other words are skipped."""
    own, found, reached = set(re.findall("[a-z]+", slot.pattern)), [], 0
    kept = [place for place, word in enumerate(words) if word.text in own or (word.fills and word.mask != NAME)]
    for start in range(len(kept)):
        for end in range(len(kept), max(start, reached), -1):
            text = "".join(f"{words[place].text} " for place in kept[start:end])
            if re.fullmatch(slot.pattern, text) and slot.read(text) is not None:
                found.append(Filling(text, tuple(place for place in kept[start:end] if words[place].fills)))
                reached = end
                break
    return found


def _barest(form: str) -> Iterator[str]:
    """Each way to say a form without its optional words."""
    while _OPTIONAL.search(form):
        form = _OPTIONAL.sub("", form)
    if choice := _CHOICE.search(form):
        for option in choice[1].split("|"):
            yield from _barest(form[: choice.start()] + option + form[choice.end() :])
    else:
        yield " ".join(_BLANK.sub(lambda blank: f"{{{_ALIKE.get(blank[1], blank[1])}}}", form).split())


def _gist(command: c.Command) -> object:
    return command.topic if isinstance(command, c.Query) else type(command)


def _shape(line: str, command: c.Command, **new: Any) -> Shape:
    answers = command.ANSWERS or isinstance(command, c.Yes | c.No)
    return Shape(line, kind_of(command), kind_of(command) in ("move", "score") and not answers, **new)


def kind_of(command: c.Command) -> str:
    if isinstance(command, c.AddPoints | c.AddToEach | c.LoseLives):
        return "score"
    kinds = {c.Move: "move", c.Correction: "correction", c.Query: "question"}
    return next((name for kind, name in kinds.items() if isinstance(command, kind)), "request")
