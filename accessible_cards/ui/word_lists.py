"""The words of menus and typed lines, which are a list and not a grammar."""

import re
from collections.abc import Iterable, Mapping

from accessible_cards.english import number_words
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary

EVERYWHERE = ("help", "repeat", "faster", "slower", "stop listening", "quit", "yes", "no")


def spelling(text: str) -> str:
    """The form in which menu words are compared: no case, spacing, punctuation or please."""
    return (
        normalise(text[:200].replace(".5", " point 5"))
        .removeprefix("please ")
        .removesuffix(" please ")
        .replace(" ", "")
    )


def spellings(words: Iterable[str]) -> dict[str, str]:
    return {spelling(word): word for word in words}


def word_list(words: Iterable[str], also: Mapping[str, str] | None = None) -> Vocabulary:
    """A vocabulary of just these words, and those that work everywhere."""
    own = tuple(words)
    known = dict(also or {}) | spellings((*EVERYWHERE, *own))
    likely = tuple(re.sub(r"\d{1,3}", lambda digits: number_words(int(digits[0])), word.lower()) for word in own)
    return Vocabulary(lambda text: known.get(spelling(text)), (*likely, *EVERYWHERE), likely)
