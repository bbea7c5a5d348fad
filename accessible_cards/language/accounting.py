"""Whether a reading accounts for the whole of its line. One that does not is never acted on unasked.

It must have a place for each mention that it leaves aside, and for each word that can change a line's meaning. It has
one if readings of its kind had that word, with the same neighbour, in the lines that the model was trained on.
"""

import re
from collections.abc import Container, Iterator

from accessible_cards.commands import Command, LoseLives
from accessible_cards.language.mentions import NAME
from accessible_cards.language.normalise import normalise, stem
from accessible_cards.language.ranker import Line
from accessible_cards.language.shapes import Candidate

CHANGING = frozenset(
    normalise(
        """not no never but except bar unless if or than from off minus less back each both everyone everybody all rest
        was were had would could might nearly almost twice times half double treble hundred thousand million jr sr
        always usually often sometimes whenever remember yesterday ago time"""
    ).split()
)
_OF_LIVES = re.compile(r"\b(?:li[fv]e|token|counter|los[est]|low|out|dead|minus|down|off|gone|goes|cost|pay|paid|ace)")
_MENDING = ("no", "sorry", "i")


def loose_ends(line: Line, candidate: Candidate, keys: Container[str]) -> Iterator[tuple[str, ...]]:
    """For each, the ways in which it may have been seen before. `keys` are the stems that rival readings rest on."""
    shape, words = candidate.shape, line.words
    kind = "move" if shape.kind == "move" else shape.name
    taken = {words[place].text for place in line.mentions if place in candidate.roles or place == candidate.speaker}
    own = set(map(stem, normalise(candidate.text).split()))
    plain = ["^", *line.plain(), "$"]
    for place, word in enumerate(words):
        changes = word.text in CHANGING or stem(word.text) in keys or any(map(str.isdigit, word.text))
        if word.text not in taken if word.fills else changes and stem(word.text) not in own:
            before, it, after = plain[place : place + 3]
            yield f"{kind}: {before} [{it}]", f"{kind}: [{it}] {after}"


def is_accounted_for(line: Line, candidate: Candidate, keys: Container[str], seen: Container[str]) -> bool:
    ends = loose_ends(line, candidate, keys)
    return all(any(way in seen for way in ways) for ways in ends) and not _denies_another(line, candidate)


def costs_a_life_unsaid(line: Line, command: Command) -> bool:
    """A name alone takes no life, however likely the model finds it."""
    return isinstance(command, LoseLives) and not _OF_LIVES.search(" ".join(word.text for word in line.words))


def _denies_another(line: Line, candidate: Candidate) -> bool:
    """A line replaces or undoes the last move only if what it calls wrong is in that move."""
    if not (candidate.instead or candidate.text == "undo"):
        return False
    words = line.words
    taken = {words[place].text for place in candidate.roles}
    wrong = [
        word
        for place, word in enumerate(words)
        if word.fills and word.text not in taken and word.mask not in ("one", "nothing") and place != candidate.speaker
        if not (place and words[place + 1 :] and words[place + 1].text in _MENDING and words[0].text == "no")
        if word.mask != NAME or not word.opens or (words[place + 1 :] and not words[place + 1].opens)
    ]
    return any(f" {word.text.removesuffix('s')}" not in line.last for word in wrong)
