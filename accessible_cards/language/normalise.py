"""Reduce a typed or spoken line to lower-case words and digits, each followed by one space."""

import re
import unicodedata

from accessible_cards.english import TENS, UNITS

_VALUES = (
    {word: value for value, word in enumerate(UNITS)}
    | {word: 20 + 10 * index for index, word in enumerate(TENS)}
    | {"nought": 0, "nil": 0, "fourty": 40}
)
_SIGNS = {"♣♧": " clubs ", "♦♢": " diamonds ", "♥♡❤": " hearts ", "♠♤": " spades ", "&": " and "}
_APOSTROPHES = "'`\u2018\u2019\u02bc\u00b4"
_REPLACEMENTS = str.maketrans(
    {sign: word for signs, word in _SIGNS.items() for sign in signs} | dict.fromkeys(_APOSTROPHES, "")
)
_ACCENT = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
_DASH = "[-\u2010-\u2015\u2212]"
_MINUS = re.compile(rf"(?<!\d){_DASH}\s*(?=\d)|(?<=\s){_DASH}(?=[a-z])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_SIGN_MARK = "\u2796"


def normalise(text: str, *, keep_minus: bool = False) -> str:
    """With `keep_minus`, a dash before a number survives as the word `-`."""
    text = unicodedata.normalize("NFKD", text.translate(_REPLACEMENTS)).casefold()
    text = _THOUSANDS.sub("", _ACCENT.sub("", text))
    if keep_minus:
        text = _MINUS.sub(f" {_SIGN_MARK} ", text)
    words = "".join(_kept(character) for character in text).replace(_SIGN_MARK, "-").split()
    return "".join(f"{word} " for word in _with_digits(words))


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
        merged.append(words[index] if value is None else str(value))
        index = max(end, index + 1)
    return merged


def _number_at(words: list[str], start: int) -> tuple[int | None, int]:
    if words[start] == "hundred":
        hundreds, index = 1, start + 1
    elif words[start + 1 : start + 2] == ["hundred"] and words[start] in ("a", *UNITS[1:10]):
        hundreds, index = _VALUES.get(words[start], 1), start + 2
    else:
        return _below_hundred(words, start)
    rest, end = _below_hundred(words, index + (words[index : index + 1] == ["and"]))
    return (hundreds * 100, index) if rest is None else (hundreds * 100 + rest, end)


def _below_hundred(words: list[str], start: int) -> tuple[int | None, int]:
    first, second = ([_VALUES.get(word) for word in words[start : start + 2]] + [None, None])[:2]
    if first is None:
        return None, start
    if first >= 20 and second is not None and 1 <= second <= 9:
        return first + second, start + 2
    return first, start + 1
