"""The commands that one of Whisper's transcripts could stand for, as it is or with a word or two misheard.

How alike words sound is told by the pronouncing dictionary that comes with SpeechRecognition.
"""

import importlib.util
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from accessible_cards.cards import Rank
from accessible_cards.english import number_words
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary

_MOST_MISHEARD = 2
_MOST_WORDS_MENDED = 8
_MOST_STRANGE_WORDS = 4
# No common phrase has a name in it, so none has these words.
_AFTER_A_NAME = "loses life lives pegs deals has holds minus calls"
_LITTLE_WORDS = ("a", "and", "in", "o", "on", "or", "the", "up")
_DICTIONARY = "pocketsphinx-data/en-US/pronounciation-dictionary.dict"
_FAMILIES = (
    "IY IH EY Y",
    "EY EH AE IH",
    "AA AO AH AW AY AE ER",
    "OW AO UW UH AW OY W",
    "P T K CH",
    "B D G JH",
    "P B F V",
    "T D TH DH",
    "K G",
    "F TH S HH",
    "S Z SH ZH CH JH",
    "M N NG",
    "L R W Y ER",
)
_KIN = {(one, other) for family in _FAMILIES for one in family.split() for other in family.split()}
_KIN_COST = 0.5
_GAP_COST = 0.8
# For names, and other words that the dictionary lacks.
_SPELLINGS = dict(
    pair.split("=")
    for pair in """ee=IY ea=IY oo=UW ou=AW ow=OW ay=EY ai=EY ey=IY oy=OY or=AO,R er=ER ch=CH sh=SH th=TH ph=F
    ck=K qu=K,W ng=NG a=AH e=EH i=IH o=OW u=AH y=IY c=K h=HH j=JH q=K x=K,S""".split()  # noqa: SIM905
)
_SPELLING = re.compile("|".join([*_SPELLINGS, r"\w"]))
WORD = re.compile(r"\w+(?:'\w+)?")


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


@lru_cache(maxsize=1024)
def is_total(line: str) -> bool:
    """A bare number that no card has."""
    digits = normalise(line).strip()
    return digits.isdecimal() and int(digits) > Rank.TEN


def meanings(text: str, vocabulary: Vocabulary) -> list[Meaning]:
    """Just the one if the words are a command as they stand: a card is never mended into another."""
    if line := vocabulary.read(text):
        return [Meaning(line, text, 0, _is_common(text, line, vocabulary))]
    nearest: dict[str, Meaning] = {}
    for said, apart in sorted(_mended(text.split(), vocabulary), key=lambda mended: mended[1]):
        if (line := vocabulary.read(said)) and line not in nearest:
            nearest[line] = Meaning(line, said, apart / len(sounds(said)), _is_common(said, line, vocabulary))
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
        (place, other, apart)
        for place, word in spelt.items()
        for other, apart in sounding_like(word, known)
        if not apart or normalise(word) not in plain(vocabulary.phrases)
    ]
    # Said quickly, "of" is hardly there, and comes back as any little word.
    changes += [(place, "of", 0.5) for place, word in spelt.items() if word in _LITTLE_WORDS]
    for count in range(1, _MOST_MISHEARD + 1):
        for chosen in itertools.combinations(changes, count):
            replaced = {place: other for place, other, _ in chosen}
            if len(replaced) == count:
                text = " ".join(replaced.get(place, word) for place, word in enumerate(words))
                yield text, sum(apart for *_, apart in chosen)


@lru_cache(maxsize=4)
def _known_words(phrases: tuple[str, ...], names: tuple[str, ...]) -> frozenset[str]:
    said = " ".join([*phrases, *names, *(f"{name}'s" for name in names), _AFTER_A_NAME * bool(names)])
    return frozenset(WORD.findall(said.casefold()))


@lru_cache(maxsize=2048)
def sounds(text: str) -> tuple[str, ...]:
    spelt_out = re.sub(r"\d{1,3}", lambda digits: f" {number_words(int(digits[0]))}", text.casefold())
    return tuple(sound for word in WORD.findall(spelt_out) for sound in _phonemes(word))


@lru_cache(maxsize=2048)
def _phonemes(word: str) -> tuple[str, ...]:
    dictionary, entry = _dictionary(), f"\n{word} ".encode(errors="replace")
    if (start := dictionary.find(entry)) >= 0:
        return tuple(dictionary[start + len(entry) : dictionary.find(b"\n", start + 1)].decode().split())
    letters = _SPELLING.findall(re.sub(r"(.)\1(?<!ee)(?<!oo)", r"\1", word))
    return tuple(sound for letter in letters for sound in _SPELLINGS.get(letter, letter.upper()).split(","))


def distance(one: str, other: str) -> float:
    """Roughly how many sounds differ. Kindred sounds, such as M and N, count a half."""
    theirs = sounds(other)
    row = [place * _GAP_COST for place in range(len(theirs) + 1)]
    for sound in sounds(one):
        above, row = row, [row[0] + _GAP_COST]
        for place, their in enumerate(theirs):
            change = 0 if sound == their else _KIN_COST if (sound, their) in _KIN else 1
            row.append(min(above[place] + change, above[place + 1] + _GAP_COST, row[-1] + _GAP_COST))
    return row[-1]


@lru_cache(maxsize=1024)
def sounding_like(word: str, among: frozenset[str]) -> tuple[tuple[str, float], ...]:
    """The few nearest other words that have at least half their sounds in common with it, with distances."""
    length = len(sounds(word))
    near = sorted(
        (apart, other)
        for other in among
        if other != word
        and abs(len(sounds(other)) - length) <= 2
        and (apart := distance(word, other)) <= max(length, len(sounds(other))) / 2
    )
    return tuple((other, apart) for apart, other in near[:4])


@cache
def _dictionary() -> bytes:
    """Empty where a packager has left it out, and then every word goes by its spelling."""
    package = importlib.util.find_spec("speech_recognition")
    try:
        return (Path((package and package.origin) or "").parent / _DICTIONARY).read_bytes()
    except OSError:
        return b""
