"""Users' text: as lower-case words and digits with one space after each, with its spacing mended, or safe to print."""

import re
import unicodedata
from collections.abc import Set
from functools import lru_cache

from accessible_cards.english import TENS, UNITS

LONGEST_LINE = 1000

_VALUES = (
    {word: value for value, word in enumerate(UNITS)}
    | {word: 20 + 10 * index for index, word in enumerate(TENS)}
    | {"nought": 0, "nil": 0, "fourty": 40}
)
_SHORT_FORMS = {"junior": "jr", "jnr": "jr", "senior": "sr", "snr": "sr"}
_SIGNS = {"♣♧": " clubs ", "♦♢": " diamonds ", "♥♡❤": " hearts ", "♠♤": " spades ", "&": " and "}
_APOSTROPHES = "'`\u2018\u2019\u02bc\u00b4"
_REPLACEMENTS = str.maketrans(
    {sign: word for signs, word in _SIGNS.items() for sign in signs} | dict.fromkeys(_APOSTROPHES, "")
)
_ACCENT = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
_DASH = "[-\u2010-\u2015\u2212]"
_MINUS = re.compile(rf"(?<!\d){_DASH}\s*(?=\d)|(?<=\s){_DASH}(?=[a-z])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_PLUS = re.compile(r"(?<=\d)\s*\+\s*(?=\d)")
_FRACTION = re.compile(
    r"(?<![\d.])\d*\.\d+(?![\d.])|\d ?/ ?\d|[\u00bc-\u00be]|\band a (half|quarter)\b(?! dozen)"
    rf"|\w point (\d|{'|'.join(UNITS[:10])})\b",
    re.IGNORECASE,
)
_PRODUCT = re.compile(r"\d\s*[*\u00d7\u00f7^%]|\d\s*x\s*\d", re.I)
_SIGN_MARK = "\u2796"


@lru_cache(maxsize=1024)
def normalise(text: str, *, keep_minus: bool = False) -> str:
    """With `keep_minus`, a dash before a number survives as the word `-`."""
    text = unicodedata.normalize("NFKD", text.translate(_REPLACEMENTS)).casefold()
    text = _PLUS.sub(" plus ", _THOUSANDS.sub("", _ACCENT.sub("", text)))
    if keep_minus:
        text = _MINUS.sub(f" {_SIGN_MARK} ", text)
    words = "".join(_kept(character) for character in text).replace(_SIGN_MARK, "-").split()
    return "".join(f"{word} " for word in _with_digits(words))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return re.sub(r"(?<=..)(?:e?s|e?d|ing|e)$|(?<=.([a-z]))\1(?:ed|ing|es)?$", "", word)


def spoilt_number(text: str) -> str | None:
    """Why a number in the line cannot be taken whole. Without its punctuation it would be read as another."""
    if any(
        not found[0].startswith(".") or not text[: found.start()][-1:].isalpha() for found in _FRACTION.finditer(text)
    ):
        return "I can only take whole numbers."
    return "Give me the answer to that sum." if _PRODUCT.search(text) else None


def _kept(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Cf":
        return ""
    return character if category[0] in "LMN" or category == "So" else " "


def _with_digits(words: list[str]) -> list[str]:
    merged = []
    index = 0
    while index < len(words):
        value, end = _number_at(words, index)
        merged.append(_SHORT_FORMS.get(words[index], words[index]) if value is None else str(value))
        index = max(end, index + 1)
    return merged


def _number_at(words: list[str], start: int) -> tuple[int | None, int]:
    value, index = _below_thousand(words, start)
    if value is None or words[index : index + 1] != ["thousand"]:
        return value, index
    after = index + 1 + (words[index + 1 : index + 2] == ["and"])
    rest, end = _below_thousand(words, after) if words[after:] else (None, after)
    return (value * 1000, index + 1) if rest is None else (value * 1000 + rest, end)


def _below_thousand(words: list[str], start: int) -> tuple[int | None, int]:
    """Or above it, if counted in hundreds: "fifteen hundred"."""
    hundreds, index = _below_hundred(words, start)
    if hundreds is None and words[start + 1 : start + 2] in (["hundred"], ["thousand"]):
        figure = words[start].isascii() and words[start].isdigit() and len(words[start]) < 3
        hundreds, index = (
            (int(words[start]) if figure else 1, start + 1) if figure or words[start] == "a" else (None, start)
        )
    if words[index : index + 1] != ["hundred"]:
        return hundreds, index
    index += 1
    rest, end = _below_hundred(words, index + (words[index : index + 1] == ["and"]))
    return (hundreds or 1) * 100 + (rest or 0), index if rest is None else end


def _below_hundred(words: list[str], start: int) -> tuple[int | None, int]:
    first, second = ([_VALUES.get(word) for word in words[start : start + 2]] + [None, None])[:2]
    if first is None:
        return None, start
    if first >= 20 and second is not None and 1 <= second <= 9:
        return first + second, start + 2
    return first, start + 1


_CODE = re.compile(r"(?:10|[02-9tjqka])[cdhs]")
_CODES = re.compile(rf"\b(?=\w*\d)(?:{_CODE.pattern}){{2,}}\b")
_LONGEST_RUN = 60
_GAP_IN_LETTERS = re.compile(r"(?<=[^\W\d]) (?=[^\W\d])")


def respacings(text: str, known: Set[str]) -> list[str]:
    """Other ways to space normalised text, the smallest change first."""
    texts = (_CODES.sub(lambda run: " ".join(_CODE.findall(run[0])), text), _GAP_IN_LETTERS.sub("", text))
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


def printable(text: str, limit: int = 60) -> str:
    """Users' text with nothing in it that a terminal would obey."""
    shown = "".join(" " if unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") else each for each in text)
    shown = " ".join("".join(each for each in shown if not _reorders(each)).split())
    return shown if len(shown) <= limit else f"{shown[:limit]}..."


def _reorders(character: str) -> bool:
    return "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069" or character == "\ufeff"
