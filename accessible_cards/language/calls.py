"""The calls in a run of words that are all the game's or light: one call, several in a breath, or one put right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from accessible_cards import commands as c
from accessible_cards.cards import Card, Suit
from accessible_cards.language.grammar import Grammar, Reading
from accessible_cards.language.lexicon import Kind, Word

Words = tuple[Word, ...]
Call = tuple[Reading, ...]
"""Everything that one call could mean, likeliest first."""

MEANT = (Kind.NAME, Kind.THING, Kind.TERM, Kind.CUE)
ARTICLES = ("a", "an", "the", "my", "this", "another")
NOT = Word("not", Kind.REPAIR)
PERHAPS = "perhaps "
THEN = "; "
_LONGEST_OF_SEVERAL = 9


@dataclass(frozen=True)
class Sense:
    """One way to take a whole line."""

    calls: tuple[Call, ...]
    sure: bool = True
    loose: bool = False

    @property
    def first(self) -> Reading:
        return self.calls[0][0]

    def line(self, names: Sequence[str], *, reported: bool = False) -> str:
        calls = THEN.join(call[0].line(names, reported=reported) for call in self.calls)
        return calls if self.sure or reported else PERHAPS + calls


class CallReader:
    def __init__(self, grammar: Grammar) -> None:
        self._seats = grammar.seats
        self._read = lru_cache(maxsize=2048)(grammar.read)

    def senses(self, run: Sequence[Words], turn: int | None) -> list[Sense]:
        """In "six, no, nine" the second call is the one, and in "no, nine" it replaces the last move."""
        words, denied = _without_denials(_without_apologies(run))
        denies = bool(denied)
        marks = {place: word.text for place, word in enumerate(words) if word.kind is Kind.REPAIR}
        last = max((place for place in marks if any(word.kind in MEANT for word in words[place:])), default=-1)
        before, after = (
            tuple(w for w in part if w.kind is not Kind.REPAIR) for part in (words[: last + 1], words[last + 1 :])
        )
        if (
            last < 0
            and "meant" in marks.values()
            and not denies
            and len(said := [part for part in run if any(w.kind in MEANT for w in part)]) > 1
        ):
            # In "eight, seven, I mean" it comes after both.
            return self._mended(said[-2], tuple(word for word in said[-1] if word.kind is not Kind.REPAIR), turn)
        if any(word.kind in (Kind.THING, Kind.TERM) and word.text != "yes" for word in before):
            senses, slip = self._mended(before, after, turn), next(n for n, w in enumerate(words) if w.kind in MEANT)
            # In "I said five, I meant four" the five has been taken already.
            taken = any(place < slip and mark in ("meant", "previously") for place, mark in marks.items())
            if taken or marks.get(0) == "no":
                return _replacing(senses, _mentions(before) if taken else ())
            return senses
        if not (senses := self._calls(after, turn)):
            return []
        if marks.get(0) == "meant" and senses[0].calls[1:] and len(run) > 1:
            # "I said eight, it's a six."
            wrong, *mending = (tuple(word for word in part if word.kind is not Kind.REPAIR) for part in run)
            return _replacing(self._mended(wrong, sum(mending, ()), turn), _mentions(wrong))
        first, leading = senses[0].first, {mark for place, mark in marks.items() if place <= last} - {"nah"}
        if {*marks.values()} - {"nah"} == {"previously"} and not denies:
            # "It was a seven" is hindsight.
            return senses if suit_of(senses[0].calls[0]) else []
        # "No, I can't go" and "Sorry Sue, two of spades" put nothing right.
        starts_afresh = any(word.text in ("i", "has", "play") or word.kind is Kind.NAME for word in after[:1] + before)
        about_the_last = isinstance(first.command, c.Correction | c.Name) or (
            turn is not None and first.speaker not in (None, turn)
        )
        mends = leading and not first.command.ANSWERS and (about_the_last or not starts_afresh)
        if denies or mends or "meant" in marks.values():
            return _replacing(senses, denied)
        if "no" in leading and after[0].text == "i" and isinstance(first.command, c.Move) and not first.command.ANSWERS:
            # "No, I want to swap" may come from the next player or the last.
            return [replace(each, sure=False) for each in _replacing(senses, ())]
        return senses

    def _mended(self, slip: Words, mending: Words, turn: int | None) -> list[Sense]:
        slips, senses = self._calls(slip, turn), self._calls(mending, turn)
        things = sum(word.kind is Kind.THING for word in mending)
        if things and (not senses or isinstance(senses[0].first.command, c.NameSuit)):
            # In "three sevens, no, eights" only the last of it is said again.
            return self._calls(slip[:-things] + mending, turn)
        if not slips or not senses or senses[0].calls[1:]:
            return []
        *kept, (wrong, *_) = slips[0].calls
        if isinstance(wrong.command, c.Undo):
            return [replace(senses[0], calls=(_instead(senses[0].calls[0]),))]
        if isinstance(senses[0].first.command, c.Name) and not isinstance(wrong.command, c.Correction):
            # "Two of spades, sorry Sue" is only an apology.
            return slips
        mended = tuple(
            Reading(c.amended(wrong.command, each.command), wrong.speaker if each.speaker is None else each.speaker)
            for each in senses[0].calls[0]
        )
        return [replace(senses[0], calls=(*kept, mended))]

    def _calls(self, words: Words, turn: int | None) -> list[Sense]:
        """As one call if it can be, and then as the fewest that it can be cut into."""
        if any(word.kind in MEANT and word.text != "yes" for word in words):
            words = tuple(word for word in words if word.text != "yes")
        words = _shared_out(words)
        ends = [place + 1 for place, word in enumerate(words) if word.kind in MEANT]
        if not ends:
            return []
        best: dict[int, tuple[Call, ...]] = {0: ()}
        for count, end in enumerate(ends):
            starts = [0, *ends[:count]][-_LONGEST_OF_SEVERAL:]
            ways = (
                (*best[start], call)
                for start in starts
                if start in best and (start or end < ends[-1]) and (call := self._call(words[start:end], turn))
            )
            if way := min(ways, key=_awkwardness, default=None):
                best[end] = way
        whole = self._call(words, turn)
        senses = [Sense((whole,), loose=True)] if whole else []
        cut = _in_one_breath(best[ends[-1]]) if ends[-1] in best else None
        # If the whole is refused, a part of it must not be taken instead.
        partial = whole and cut and not cut.calls[1:] and not isinstance(cut.first.command, c.Together | c.LoseLives)
        return [*senses, cut] if cut and not partial else senses

    def _call(self, words: Words, turn: int | None) -> Call:
        for text in _spellings(words):
            if found := [each for each in self._read(text, turn) if _fits(each, words)]:
                return tuple(found)
        meant = [place for place, word in enumerate(words) if word.kind in MEANT]
        if len(meant) < 2 or words[meant[-1]].kind is not Kind.NAME:
            return ()
        if words[meant[-1] - 1].text == "on" and words[meant[-2]].kind is Kind.TERM:
            return tuple(self._read(_text([words[place] for place in (*meant[:-1], meant[-1] - 1, meant[-1])]), turn))
        # A name at the end is as often spoken to as speaking.
        seat, call = self._seats[f"{words[meant[-1]].text} "], self._call(words[: meant[-1]], turn)
        call = tuple(each for each in call if _fits(each, words))
        named = tuple(replace(each, speaker=seat) for each in call if each.speaker is None)
        linked = words[meant[-1] - 1].text in ("for", "from", "by", "says", "said", "calls")
        linked = linked and not any(word.text == "i" for word in words)
        return (*named, *call) if linked else (*call, *named)


def _fits(reading: Reading, words: Words) -> bool:
    """In "Sue six and eleven for Tom" there are two scores, and no sum."""
    kinds = [word.kind for word in words if word.kind in (Kind.NAME, Kind.THING)]
    if isinstance(reading.command, c.Correction) and kinds == [Kind.NAME, Kind.THING, Kind.THING, Kind.NAME]:
        return False
    return not isinstance(reading.command, c.Several) or _is_list(words)


def _is_list(words: Words) -> bool:
    """A list of cards has nothing between them but "and", "of" and articles."""
    things = [place for place, word in enumerate(words) if word.kind is Kind.THING] or [0]
    return all(
        word.kind is Kind.THING or word.text in ("and", "of", *ARTICLES) for word in words[things[0] : things[-1]]
    )


def _shared_out(words: Words) -> Words:
    """Makes "ten each for Tom and Sue" into "Tom ten, Sue ten"."""
    names, things = ([word for word in words if word.kind is kind] for kind in (Kind.NAME, Kind.THING))
    others = tuple(word for word in words if word.kind in (Kind.CUE, Kind.TERM) and word.text not in ("each", "both"))
    if len(names) < 2 or len(things) != 1 or not any(word.text in ("each", "both") for word in words):
        return words
    return tuple(word for name in names for word in (name, *others, Word("gets", Kind.CUE), things[0]))


def _spellings(words: Words) -> Iterator[str]:
    """Its cues, names and numbers in that order; as it was said; and with only what a card needs."""
    meant = [place for place, word in enumerate(words) if word.kind in MEANT]
    article = Word("a", Kind.LIGHT)
    kept = [
        word if word.kind in MEANT else article
        for word, following in zip(words, (*words[1:], article), strict=True)
        if word.kind in MEANT or (word.text in ARTICLES and _is_rank(following.text))
    ]
    cues = sorted({word.text for word in kept if word.kind is Kind.CUE})
    rest = [word for word in kept if word.kind is not Kind.CUE]
    kinds = [word.kind for word in rest if word.kind in (Kind.NAME, Kind.THING)]
    # "Four, back to Tom" does not put Tom on four.
    if cues and not (
        {"outright", "reaching"} & {*cues}
        and kinds[:1] == [Kind.THING]
        and (Kind.NAME in kinds or kept[0].kind is not Kind.CUE)
    ):
        order = {Kind.TERM: 0, Kind.NAME: 1}
        yield " ".join(cues) + " " + _text(sorted(rest, key=lambda word: order.get(word.kind, 2)))
    yield "a " * (kept[0] == article) + _text(words[meant[0] : meant[-1] + 1])
    # "I'll give you a six" and "ten, back to twenty" are cards, but "I get two" and "I've got four" are not.
    card_like = sum(word.kind is not Kind.NAME for word in rest) > 1 or not any(word.text.isdigit() for word in rest)
    a_total = any(word.text.isdigit() and int(word.text) > 10 for word in rest)
    if {*cues} <= ({"gets", "has", "got", "outright", "reaching"} if card_like else {"reaching"} if a_total else set()):
        yield _text(rest)


def _text(words: Iterator[Word] | Sequence[Word]) -> str:
    return "".join(f"{word.text} " for word in words)


def _is_rank(text: str) -> bool:
    return text in ("ace", "jack", "queen", "king", "knave", "deuce") or (
        text.isdigit() and len(text) < 3 and 0 < int(text) <= 10
    )


def _without_apologies(run: Sequence[Words]) -> list[Words]:
    """In "Sorry, Ann, two of spades" Ann is not playing, and nothing is being put right."""
    kept = list(run)
    for place, words in enumerate(run[:-1]):
        texts = [word.text for word in (*(run[place - 1] if place else ()), *words)]
        if words and words[-1].kind is Kind.NAME and texts[-2:-1] == ["sorry"]:
            kept[place] = words[:-2]
            if len(words) == 1:
                kept[place - 1] = run[place - 1][:-1]
    return kept


def _without_denials(run: Sequence[Words]) -> tuple[Words, tuple[str, ...]]:
    """Drops "not seven" from "not seven, eight", and gives what was denied."""
    kept: list[Word] = []
    denied: tuple[str, ...] = ()
    for number, words in enumerate(run, 1):
        if number < len(run) and words[1:] and words[0].text == "no" and words[1].kind is Kind.TERM:
            words = (NOT, *words[1:])
        place = next((place for place, word in enumerate(words) if word == NOT), len(words))
        denied += _mentions(words[place:]) or tuple(word.text for word in words[place:] if word.kind is Kind.TERM)
        # "I have not got a six" denies the whole of its clause.
        stands = any(word.kind is Kind.THING or word.text in ("turn", "undo") for word in words[:place])
        kept += words[:place] if stands or place == len(words) else ()
    return tuple(kept), denied


def _mentions(words: Words) -> tuple[str, ...]:
    return tuple(word.text for word in words if word.kind in (Kind.THING, Kind.NAME))


def _replacing(senses: Sequence[Sense], denies: tuple[str, ...]) -> list[Sense]:
    return [
        replace(
            sense, calls=(tuple(replace(each, denies=denies) for each in _instead(sense.calls[0])), *sense.calls[1:])
        )
        for sense in senses
    ]


def _instead(call: Call) -> Call:
    return tuple(replace(each, instead=isinstance(each.command, c.Move | c.Correction)) for each in call)


def _awkwardness(calls: tuple[Call, ...]) -> tuple[int, int]:
    return len(calls), len({type(call[0].command) for call in calls})


def _in_one_breath(calls: tuple[Call, ...]) -> Sense | None:
    """Calls of one kind follow each other. What comes of a move, such as "lose a life", the table does by itself."""
    if isinstance(calls[0][0].command, c.Name):
        # The name is then the player's, and the call is not to be made without it.
        return None
    first, *others = [call for call in calls if not isinstance(call[0].command, c.Name | c.Query)] or calls[:1]
    opening = first[0].command
    if not isinstance(opening, c.Move | c.Query) and any(isinstance(call[0].command, c.Query) for call in calls):
        # "Tom went out of turn" is not "Tom went out" and "whose turn".
        return None
    if len(others) == 1 and opening == c.Undo() and isinstance(others[0][0].command, c.Move):
        return Sense((_instead(others[0]),), loose=True)
    if len(others) == 1 and opening.NAMES_A_CARD and _card_of(others[0]):
        return Sense((others[0],), loose=True)
    kept = [first]
    for call in others:
        command = call[0].command
        # "Sue sits out next round" begins no round.
        if (_is_laid(call) and not _is_laid(first)) or (command == c.NewRound() and _is_about_a_seat(opening)):
            return None
        if isinstance(command, c.Number) and _card_of(first) and not (_has_total(opening) or suit_of(first)):
            # "A king and twenty" is one sum, or one card and its total.
            return None
        # In "two of hearts, that's four" the four is no card, since it has no suit.
        remark = suit_of(first) and not suit_of(call) and not _has_total(command)
        alike = (_is_laid(call) and not remark) or (
            isinstance(opening, c.Correction) and isinstance(command, c.Correction)
        )
        alike = alike or (type(command) is type(opening) and None not in (call[0].speaker, first[0].speaker))
        if (alike or command.FOLLOWS) and call[0] != kept[-1][0]:
            kept.append(call)
        elif command != opening and _cannot_be_dropped(call, first):
            return None
    laid = [call[0] for call in kept if _is_laid(call)]
    # Bare cards in a row are more often a hand being talked of than moves.
    sure = all(each.speaker is not None or _has_total(each.command) for each in laid[1:])
    return Sense(as_one(kept), sure and not (opening == c.NewRound() and kept[1:]), loose=True)


def _is_about_a_seat(command: c.Command) -> bool:
    return isinstance(command, c.Correction) and not isinstance(command, c.LoseLives)


def as_one(calls: Sequence[Call]) -> tuple[Call, ...]:
    """Scores, or lives lost, in one breath are one call."""
    commands = [call[0].command for call in calls]
    scores = tuple(each for each in commands if isinstance(each, c.AddPoints))
    losses = [each for each in commands if isinstance(each, c.LoseLives)]
    seats = tuple(seat for each in losses for seat in each.seats)
    if len(scores) == len(calls) > 1:
        return ((Reading(c.Together(scores)),),)
    if len(losses) == len(calls) > 1 and len({each.lives for each in losses}) == 1 and len(set(seats)) == len(seats):
        return ((Reading(c.LoseLives(seats, losses[0].lives)),),)
    return tuple(calls)


def _cannot_be_dropped(call: Call, first: Call) -> bool:
    """Only a move has remarks made on it, and more of a count, a list of cards or a rival to it is none."""
    command, opening = call[0].command, first[0].command
    if not isinstance(opening, c.Move) or isinstance(command, c.Undo):
        return True
    if isinstance(command, c.Move) and not (vars(opening) or opening.ANSWERS):
        return True
    counting = command.may_go_on or (opening.may_go_on and not _is_laid(first))
    return counting or hasattr(command, "cards") or (type(command) is type(opening) and not _is_laid(call))


def _card_of(call: Call) -> Card | None:
    return getattr(call[0].command, "card", None)


def suit_of(call: Call) -> Suit | None:
    return card.suit if (card := _card_of(call)) else None


def _is_laid(call: Call) -> bool:
    return bool(_card_of(call)) or isinstance(call[0].command, c.Number)


def _has_total(command: c.Command) -> bool:
    return (isinstance(command, c.Number) and command.value > 10) or (
        isinstance(command, c.Lay) and bool(command.total)
    )
