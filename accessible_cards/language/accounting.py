"""Whether a loose reading accounts for the whole of its line. One that does not is asked about, or is no reading."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile

from accessible_cards import commands as c
from accessible_cards.language.calls import MEANT, Sense, Words
from accessible_cards.language.lexicon import Clause, Kind
from accessible_cards.language.normalise import normalise

_ALL = r"each|both|every(?:one|body)|all (?:round|of|but|bar)|the (?:rest|others)|apiece"
_EXCEPT = r"(?:but|except|bar) NAME"
_OTHERS = rf"{_ALL}|{_EXCEPT}|(?:from|than|without) NAME|NAME (?:too|as well)|(?:and|or) (?:me|i|you)$"
_SCALES = r"twice|times|half(?! a dozen)|hundreds?|thousands?|grand"
_RELATIVE = r"by \d+|(?:is|are|am) (?:up|down|over) \d+|\d+ (?:up|down|over|to go)$"
_NOT_NOW = r"might|may|can|will (?:get|be|have|score|lose)|going to|gonna|was|were|maybe"
_TAKEN_BACK = r"(?:take|taking|give|want|get) (?:\w+ ){1,4}back(?! to| down| up)|^back \d+|^\w+ back$"
# With each kind of reading, the words that would make the line mean something else.
_GIVING, _TAKING, _SETTING, _FOR_SEVERAL, _MOVING = (
    re.compile(rf"\b(?:{_SCALES}|{words})\b")
    for words in (
        rf"{_OTHERS}|{_RELATIVE}|{_NOT_NOW}|back(?! in)|from|drop\w*|dump\w*|rid",
        rf"{_ALL}|{_EXCEPT}|{_NOT_NOW}|by \d+|(?:lost|loses?) to NAME|(?:off|away) (?!NAME|\d|from|for|of)\w+",
        rf"{_OTHERS}|{_RELATIVE}|{_NOT_NOW}|\d+ (?:more|back|of)",
        rf"{_EXCEPT}|from NAME|{_NOT_NOW}|back",
        rf"(?:anything|all) but|let it be|every(?:one|body)|\d+ more|{_TAKEN_BACK}",
    )
)
_HEDGES = ("not", "never", "if", "unless", "was", "were", "had", "last", "nearly", "almost", "or", "undo", "minus")
_OF_SOMEONE = c.AddPoints | c.SetScore | c.LoseLives | c.GainLives | c.Together | c.PutOut
_PICTURES = ("ace", "jack", "queen", "king")


def accounted(sense: Sense, clauses: Sequence[Clause], names: Sequence[str]) -> Sense | None:
    command = sense.first.command
    telling = [_masked(each.said, names) for each in clauses if any(word.kind in MEANT for word in each.words)]
    if (against := _words_against(command)) and any(map(against.search, telling)):
        return None
    if isinstance(command, c.Undo):
        # "Undo Tom's" is not for a move of anyone else's.
        whose = (
            b.text for each in clauses for a, b in pairwise(each.words) if a.text == "undo" and b.kind is Kind.NAME
        )
        return replace(sense, calls=((replace(sense.first, denies=(*sense.first.denies, *whose)),),))
    if _leaves_a_figure(sense, clauses, names) or _leaves_a_name(sense, clauses, names):
        return None
    doubtful = (command != c.No() and _retracted(clauses)) or _names_another(sense, clauses, names)
    return replace(sense, sure=False) if doubtful and isinstance(command, c.Move | c.Correction) else sense


def left_aside(sense: Sense, before: Sequence[Words], after: Sequence[Words], names: Sequence[str]) -> bool:
    """Whether the other clauses hold a card or number that may be the one meant, or may take the call back."""
    read, asides = normalise(sense.line(names)).split(), (*before, *after)
    if any(each[0].text in ("no", "nah", "meant") for each in after):
        return True
    words = [word for word in chain(*asides) if word.text not in (*read, "1")]
    if isinstance(sense.first.command, c.Correction):
        return any(word.kind is Kind.THING or word.text in _HEDGES for word in words)
    if not (vars(sense.first.command) or sense.first.command.ANSWERS):
        return any(each[0].kind is Kind.TERM and each[0].text not in (*read, "yes") for each in asides if not each[1:])
    numbered = any(word.isdigit() or word in _PICTURES for word in read)
    return numbered and any(word.kind is Kind.THING or word.text in ("undo", "unless", "wrong") for word in words)


def _words_against(command: c.Command) -> re.Pattern[str] | None:
    match command:
        case c.WasFor() | c.GainLives():
            return None
        case c.Together() | c.AddToEach() | c.LoseLives((_, _, *_)):
            return _FOR_SEVERAL
        case c.AddPoints(_, points):
            return _TAKING if points < 0 else _GIVING
        case c.LoseLives():
            return _TAKING
        case c.SetScore() | c.SetCardCount() | c.SetTotal():
            return _SETTING
    return _MOVING if isinstance(command, c.Move) else None


def _retracted(clauses: Sequence[Clause]) -> bool:
    """As in "six, wait, no"."""
    words = [word for each in clauses for word in each.words]
    tail = list(takewhile(lambda word: word.kind in (Kind.REPAIR, Kind.LIGHT), reversed(words)))
    denied = any(word.text in ("no", "not", "nah") for word in tail)
    last = clauses[-1].said
    return 0 < len(tail) < len(words) and ((denied and not last.endswith("or not")) or last.endswith("wait"))


def _unread(sense: Sense, clause: Clause, kind: Kind, names: Sequence[str]) -> set[str]:
    read = f" {normalise(sense.line(names))}"
    return {
        word.text for word in clause.words if word.kind is kind and not re.search(rf" {re.escape(word.text)}s? ", read)
    }


def _is_mended(clauses: Sequence[Clause]) -> bool:
    return any(word.kind is Kind.REPAIR for each in clauses for word in each.words)


def _leaves_a_figure(sense: Sense, clauses: Sequence[Clause], names: Sequence[str]) -> bool:
    """Half of "holds 20 plus 15" is not worth asking about."""
    command = sense.first.command
    a_sum = isinstance(command, c.Move) and vars(command).keys() == {"points"}
    left = (_unread(sense, each, Kind.THING, names) for each in clauses)
    return a_sum and not _is_mended(clauses) and any(left)


def _leaves_a_name(sense: Sense, clauses: Sequence[Clause], names: Sequence[str]) -> bool:
    """A score has no room for a second name."""
    left = (_unread(sense, each, Kind.NAME, names) for each in clauses if each.words[1:])
    return isinstance(sense.first.command, _OF_SOMEONE) and not _is_mended(clauses) and any(left)


def _names_another(sense: Sense, clauses: Sequence[Clause], names: Sequence[str]) -> bool:
    """A move may be addressed to one person, but not to two."""
    command, speaker = sense.first.command, sense.first.speaker
    if isinstance(command, _OF_SOMEONE):
        bystander = speaker not in (None, getattr(command, "seat", None), *getattr(command, "seats", ()))
        return bystander or (
            any(_unread(sense, each, Kind.NAME, names) for each in clauses) and not _is_mended(clauses)
        )
    crowded = (each for each in clauses if len({word for word in each.words if word.kind is Kind.NAME}) > 1)
    return any(_unread(sense, each, Kind.NAME, names) for each in crowded)


def _masked(said: str, names: Sequence[str]) -> str:
    for name in sorted(names, key=len, reverse=True):
        said = re.sub(rf"\b{re.escape(normalise(name).strip())}\b", "NAME", said)
    return said
