"""Mend typed words that have run together or come apart: "lastcard", "Tom4", "un do"."""

import re
from collections.abc import Set

_LONGEST_RUN = 60
_GAP_IN_LETTERS = re.compile(r"(?<=[^\W\d]) (?=[^\W\d])")


def respacings(text: str, known: Set[str]) -> list[str]:
    """Other ways to space normalised text, the smallest change first."""
    texts = (text, _GAP_IN_LETTERS.sub("", text))
    spaced = ("".join(f"{word} " for run in each.split() for word in _words_in(run, known)) for each in texts)
    return [each for each in dict.fromkeys(spaced) if each != text]


def _words_in(run: str, known: Set[str]) -> list[str]:
    """The fewest known words and whole numbers that spell it. Single letters would spell anything."""
    if len(run) > _LONGEST_RUN:
        return [run]
    spelt: dict[int, list[str]] = {0: []}
    for end in range(1, len(run) + 1):
        ways = [
            [*words, piece]
            for start, words in spelt.items()
            if ((piece := run[start:end]).isdigit() and not run[end : end + 1].isdigit())
            or (len(piece) > 1 and piece in known)
        ]
        if ways:
            spelt[end] = min(ways, key=len)
    return spelt.get(len(run), [run])
