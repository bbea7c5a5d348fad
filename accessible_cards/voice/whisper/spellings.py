"""The ways in which Whisper might write a phrase."""

import re

from accessible_cards.english import capital, number_words

_DIGITS = {number_words(number): str(number) for number in range(100)}
_WORD = re.compile(r"[\w'-]+")


def spellings(phrase: str) -> list[str]:
    """The first has its numbers in digits, as the prompt does."""
    in_digits = _WORD.sub(lambda word: _DIGITS.get(word[0], word[0]), phrase)
    return [*dict.fromkeys([capital(in_digits), capital(phrase), in_digits])]
