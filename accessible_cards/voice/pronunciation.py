"""How words sound, by the pronouncing dictionary that comes with SpeechRecognition, or else by their spelling."""

import importlib.util
import re
from functools import cache, lru_cache
from pathlib import Path

from accessible_cards.english import number_words

PHONEMES = (
    *("AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY", "F", "G", "HH", "IH", "IY", "JH"),
    *("K", "L", "M", "N", "NG", "OW", "OY", "P", "R", "S", "SH", "T", "TH", "UH", "UW", "V", "W", "Y", "Z", "ZH"),
)
WORD = re.compile(r"\w+(?:'\w+)?")
_DICTIONARY = "pocketsphinx-data/en-US/pronounciation-dictionary.dict"
# For names, and other words that the dictionary lacks.
_SPELLINGS = dict(
    pair.split("=")
    for pair in """ee=IY ea=IY oo=UW ou=AW ow=OW ay=EY ai=EY ey=IY oy=OY or=AO,R er=ER ch=CH sh=SH th=TH ph=F
    ck=K qu=K,W ng=NG a=AH e=EH i=IH o=OW u=AH y=IY c=K h=HH j=JH q=K x=K,S""".split()  # noqa: SIM905
)
_SPELLING = re.compile("|".join([*_SPELLINGS, r"\w"]))


@lru_cache(maxsize=4096)
def sounds(text: str) -> tuple[str, ...]:
    spelt_out = re.sub(r"\d{1,3}(?:'?s\b)?", lambda digits: f" {_in_words(digits[0])} ", text.casefold())
    return tuple(sound for word in WORD.findall(spelt_out) for sound in _phonemes(word))


def _in_words(digits: str) -> str:
    words = number_words(int(digits.rstrip("'s")))
    return words if digits[-1] != "s" else f"{words}es" if words.endswith("x") else f"{words}s"


@lru_cache(maxsize=4096)
def _phonemes(word: str) -> tuple[str, ...]:
    if entry := dictionary_entry(word):
        return entry
    if word.endswith("s") and (stem := dictionary_entry(word.removesuffix("s").removesuffix("'"))):
        return (*stem, "Z")
    letters = _SPELLING.findall(re.sub(r"(.)\1(?<!ee)(?<!oo)", r"\1", word))
    spelt = (sound for letter in letters for sound in _SPELLINGS.get(letter, letter.upper()).split(","))
    return tuple(sound for sound in spelt if sound in PHONEMES)


def dictionary_entry(word: str) -> tuple[str, ...] | None:
    dictionary, entry = _dictionary(), f"\n{word} ".encode(errors="replace")
    if (start := dictionary.find(entry)) < 0:
        return None
    return tuple(dictionary[start + len(entry) : dictionary.find(b"\n", start + 1)].decode().split())


@cache
def _dictionary() -> bytes:
    """Empty where a packager has left it out, and then every word goes by its spelling."""
    package = importlib.util.find_spec("speech_recognition")
    try:
        return (Path((package and package.origin) or "").parent / _DICTIONARY).read_bytes()
    except OSError:
        return b""
