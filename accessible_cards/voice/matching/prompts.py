"""What Whisper is told was said just before, so that it expects a card table and spells its words.

A prompt never depends on what is legal, so it cannot bend one card into another, and is worked out once a game.
"""

from functools import lru_cache

from accessible_cards.cards import Rank
from accessible_cards.language.normalise import normalise
from accessible_cards.language.phrases import SHARED
from accessible_cards.voice.matching.mending import plain
from accessible_cards.voice.whisper.spellings import spellings

_SAMPLE = (
    *("two of clubs", "king", "five", "forty", "yes", "eight", "queen", "sixteen", "undo", "nine of diamonds"),
    *("ace", "eighty-two", "no", "jack of spades", "four", "three sevens", "ten of hearts", "twenty-three", "six"),
)
# So that it writes table talk as sentences, and not as a list of calls.
_TALK = ("I've got the queen of hearts", "and a five", "right, I'll play the ten, that makes thirty-eight")
_IN_ANY_GAME = frozenset(words for phrase in SHARED for words in phrase.common)
_WITH_A_NAME = ("{} loses a life", "{}'s turn", "{} deals", "{} is out", "{}'s go")
_PICTURES = ("ace", "jack", "queen", "king")
_MOST_MENU_ITEMS = 40
_MOST_CALLS = 20


@lru_cache(maxsize=8)
def prompt(phrases: tuple[str, ...], names: tuple[str, ...]) -> str:
    in_force = plain(phrases)
    if normalise("ace") in in_force:
        calls = [each for each in phrases if each not in _IN_ANY_GAME and each.count(" ") < 2 and _is_call(each)]
        shown = [
            *calls[:: len(calls) // _MOST_CALLS + 1],
            *_TALK,
            *(each for each in _SAMPLE if normalise(each) in in_force),
        ]
    else:
        shown = [*phrases[:_MOST_MENU_ITEMS]]
    named = (_WITH_A_NAME[place % len(_WITH_A_NAME)].format(name) for place, name in enumerate(names))
    return " ".join(f"{spellings(each)[0]}." for each in (*named, *shown))


@lru_cache(maxsize=8)
def named_phrases(names: tuple[str, ...]) -> tuple[str, ...]:
    """What is often said with a name. No common phrase has one, and Whisper would not think of them itself."""
    endings = (*_WITH_A_NAME, *(f"{{}}, {rank.word}" for rank in Rank))
    return tuple(ending.format(name) for name in names for ending in endings)


def _is_call(phrase: str) -> bool:
    """With no card or number in it."""
    return not any(word.isdigit() or word.rstrip("s") in _PICTURES for word in normalise(phrase).split())
