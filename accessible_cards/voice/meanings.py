"""The commands that one of Whisper's transcripts could stand for, as it is or with a word or two misheard."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from accessible_cards.cards import Rank
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.pronunciation import WORD, sounding_like, sounds

_MOST_MISHEARD = 2
_MOST_WORDS_MENDED = 8
_MOST_STRANGE_WORDS = 4
# No common phrase has a name in it, so none has these words.
_AFTER_A_NAME = "loses life lives pegs deals has holds minus calls"
_LITTLE_WORDS = ("a", "and", "in", "o", "on", "or", "the", "up")


@dataclass(frozen=True)
class Meaning:
    line: str
    said: str
    misheard: float
    """The share of its sounds that differ from the transcript's."""
    common: bool


def once(text: str) -> str:
    """Its words, only once if Whisper has repeated itself: "Eight. Eight." is not eight eights."""
    words = WORD.findall(re.sub(r"(?<!\S)-(?=\d)", "minus ", text.casefold()))
    for length in range(1, len(words) // 2 + 1):
        parts = [" ".join(words[start : start + length]) for start in range(0, len(words), length)]
        if len({*map(normalise, parts)}) == 1:
            return parts[0]
    return " ".join(words)


@lru_cache(maxsize=8)
def plain(phrases: tuple[str, ...]) -> frozenset[str]:
    """For looking up a phrase however it is written."""
    return frozenset(map(normalise, phrases))


def is_total(line: str) -> bool:
    """A bare number that no card has."""
    digits = normalise(line).strip()
    return digits.isdecimal() and int(digits) > Rank.TEN


def meanings(text: str, vocabulary: Vocabulary) -> list[Meaning]:
    """Just the one if the words are a command as they stand: a card is never mended into another."""
    if line := vocabulary.read(text):
        return [Meaning(line, text, 0, _is_common(text, line, vocabulary))]
    nearest: dict[str, Meaning] = {}
    for said, distance in sorted(_mended(text.split(), vocabulary), key=lambda mended: mended[1]):
        if (line := vocabulary.read(said)) and line not in nearest:
            nearest[line] = Meaning(line, said, distance / len(sounds(said)), _is_common(said, line, vocabulary))
    return list(nearest.values())


def _is_common(said: str, line: str, vocabulary: Vocabulary) -> bool:
    said = normalise(said)
    return (
        said in plain(vocabulary.phrases)
        or normalise(line) in plain(vocabulary.likely)
        or any(said.startswith((name, f"{name[:-1]}s ")) for name in plain(vocabulary.names))
    )


def _mended(words: list[str], vocabulary: Vocabulary) -> Iterator[tuple[str, float]]:
    known = _known_words(vocabulary.phrases, vocabulary.names)
    spelt = {place: word for place, word in enumerate(words) if not re.search(r"\d", word)}
    if len(words) > _MOST_WORDS_MENDED or len({*spelt.values()} - known) > _MOST_STRANGE_WORDS:
        return
    changes = [
        (place, other, distance)
        for place, word in spelt.items()
        for other, distance in sounding_like(word, known)
        if not distance or normalise(word) not in plain(vocabulary.phrases)
    ]
    # Said quickly, "of" is hardly there, and comes back as any little word.
    changes += [(place, "of", 0.5) for place, word in spelt.items() if word in _LITTLE_WORDS]
    for count in range(1, _MOST_MISHEARD + 1):
        for chosen in itertools.combinations(changes, count):
            replaced = {place: other for place, other, _ in chosen}
            if len(replaced) == count:
                text = " ".join(replaced.get(place, word) for place, word in enumerate(words))
                yield text, sum(distance for *_, distance in chosen)


@lru_cache(maxsize=4)
def _known_words(phrases: tuple[str, ...], names: tuple[str, ...]) -> frozenset[str]:
    said = " ".join([*phrases, *names, *(f"{name}'s" for name in names), _AFTER_A_NAME * bool(names)])
    return frozenset(WORD.findall(said.casefold()))
