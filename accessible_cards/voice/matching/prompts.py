"""What Whisper is told was said just before, so that it expects a card table and spells its words.

A prompt never depends on which cards are legal, so that it cannot bend one into another. The order differs
from one attempt to the next, so that its chance effects cancel.
"""

from functools import lru_cache

from accessible_cards.english import capital
from accessible_cards.language.normalise import normalise
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.matching.meanings import is_total, plain

_SAMPLES = (
    "Two of clubs. King. Five. Eight. Yes. Four. Queen. Forty. Seven. Undo. Nine of diamonds. Ace. Six. No. Jack. "
    "Two. Nine. Ten of hearts. Three",
    "Seven of hearts. Ace. Two. Queen. Nine. Yes. Twenty-three. Jack of clubs. Four. Eight. Three. No. Six. Undo. "
    "King of spades. Ten. Seven. Whose turn?. Five",
    "Jack. Six. No. Eight of diamonds. Ten. Five. King. Undo. Three. Seven. Ace of spades. Two. Yes. Nine. "
    "Queen of clubs. Eight. Four",
)
_IN_ANY_GAME = frozenset(words for phrase in SHARED for words in phrase.common)
_TOTALS = (
    "Thirty. Sixteen. Five, twenty-three. Eighty-two. Ninety. Thirteen",
    "Fourteen. Seventy. Ninety-nine. King, forty-one. Thirty-six. Sixty",
    "Eighty. Thirty-three. Seventeen. Six, fifty-eight. Forty. Twenty-five",
)
_WITH_A_NAME = ("{} loses a life", "{}, twelve", "{}'s turn", "{} has fifty", "{} deals")
_PICTURES = ("ace", "jack", "queen", "king")
_MOST_MENU_ITEMS = 45
_MOST_EXPECTED = 8


def prompt(vocabulary: Vocabulary, order: int) -> str:
    in_force = plain(vocabulary.phrases)
    if normalise("ace") in in_force:
        sample = _SAMPLES[order].split(". ")
        for place, phrase in enumerate(_games_own(vocabulary, order)):
            sample.insert((3 + order + 4 * place) % len(sample), phrase)
        totals = _TOTALS[order].split(". ") if any(map(is_total, vocabulary.likely)) else []
        expected = [*filter(_is_call, vocabulary.likely)][:_MOST_EXPECTED]
        phrases = [*expected, *totals, *(each for each in sample if normalise(each) in in_force)]
    else:
        menu = vocabulary.phrases[:_MOST_MENU_ITEMS]
        first = order * len(menu) // len(_SAMPLES)
        phrases = [*menu[first:], *menu[:first]]
    unique = {normalise(each): capital(each) for each in (*_named(vocabulary, order), *phrases)}
    return " ".join(each if each.endswith("?") else f"{each}." for each in unique.values())


def _named(vocabulary: Vocabulary, order: int) -> list[str]:
    """Each name, in a phrase where one fits."""
    phrases = []
    for place, name in enumerate(vocabulary.names, order):
        phrase = _WITH_A_NAME[place % len(_WITH_A_NAME)].format(name)
        phrases.append(phrase if vocabulary.read(phrase) else name)
    return phrases


def _games_own(vocabulary: Vocabulary, order: int) -> list[str]:
    """One short wording of each of its calls, and two of its phrases that have numbers in them."""
    own = [each for each in vocabulary.phrases if each not in _IN_ANY_GAME and each.count(" ") < 2]
    calls = {vocabulary.read(each) or each: each for each in reversed(own) if _is_call(each)}
    numbered = [each for each in own if not (_is_call(each) or is_total(each))]
    return [*calls.values(), *numbered[len(numbered) * (3 + order) // 12 :: len(numbered) // 5 + 1][:2]]


@lru_cache(maxsize=1024)
def _is_call(phrase: str) -> bool:
    """With no card or number in it."""
    return not any(word.isdigit() or word.rstrip("s") in _PICTURES for word in normalise(phrase).split())
