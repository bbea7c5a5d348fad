"""How alike two phrases sound, by the pronouncing dictionary that comes with SpeechRecognition."""

import importlib.util
import re
from functools import cache, lru_cache
from pathlib import Path

from accessible_cards.english import number_words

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
