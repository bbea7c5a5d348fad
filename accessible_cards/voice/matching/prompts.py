"""What Whisper is told was said just before, so that it expects a card table and spells its words.

A prompt never depends on which cards are legal, so that it cannot bend one into another. The order differs
from one attempt to the next, so that its chance effects cancel.
"""

from accessible_cards.english import capital
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.matching.meanings import is_total, plain

_SAMPLES = (
    "Two of clubs. King. Five. Stick. Snorum. Eight. Three tens. Yes. Four. Queen. Forty. Seven. Undo. "
    "Nine of diamonds. Ace. Cheat. Six. No. Jack. Two. Swap. Four fives. Nine. Ten of hearts. Go. Three.",
    "Seven of hearts. Ace. Snorum. Go. Two. Five sevens. Queen. Stick. Nine. Yes. Twenty-three. Jack of clubs. "
    "Cheat. Four. Eight. Swap. Three. No. Six. Undo. King of spades. Ten. Seven. Whose turn? Five. Last card.",
    "Four nines. Jack. Six. Fifteen two. No. Eight of diamonds. Ten. Swap. Five. King. Undo. Three. Go. Snorum. "
    "Seven. Cheat. Ace of spades. Two. Yes. Nine. Stick. Queen of clubs. Eight. Two threes. Four.",
)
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
        sample = _SAMPLES[order].replace("? ", "?. ").rstrip(".").split(". ")
        totals = _TOTALS[order].split(". ") if any(map(is_total, vocabulary.likely)) else []
        phrases = [*_expected(vocabulary), *totals, *(each for each in sample if normalise(each) in in_force)]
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


def _expected(vocabulary: Vocabulary) -> list[str]:
    """Calls that would be accepted now. Never cards or numbers."""
    calls = [
        phrase
        for phrase in vocabulary.likely
        if not any(word.isdigit() or word.rstrip("s") in _PICTURES for word in normalise(phrase).split())
    ]
    return calls[:_MOST_EXPECTED]
