"""Table talk: the calls in a line that is not simply a command.

A clause can hold a call only if every word of it is the game's or carries no meaning of its own, and that is what
keeps chatter out. Its words are then read by the grammar, with and without the light ones. Other clauses are asides.
A call that is too slight for the talk around it is only probable, and the table asks about it.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain

from accessible_cards import commands as c
from accessible_cards.language.accounting import accounted, left_aside
from accessible_cards.language.calls import (
    ARTICLES,
    MEANT,
    NOT,
    PERHAPS,
    THEN,
    Call,
    CallReader,
    Sense,
    Words,
    as_one,
    suit_of,
)
from accessible_cards.language.grammar import Grammar, Phrase, Reading
from accessible_cards.language.lexicon import Clause, Kind, Lexicon, Wordings
from accessible_cards.language.normalise import LONGEST_LINE, normalise, spoilt_number, stem
from accessible_cards.language.questions import is_question, query_in
from accessible_cards.language.vocabulary import Vocabulary

_MOST_WORDS = 40
_MOST_CLAUSES = 12
# What a call weighs, against the words around it. Up to `_PROBABLE` times its weight, it is asked about.
_SLIGHT, _FAIR, _TELLING, _PROBABLE = 0.7, 2.5, 4.5, 1.6
_ASIDE = {Kind.LIGHT: 0.1, Kind.REPAIR: 0.1, Kind.UNKNOWN: 0.8}
_COMMON_WORDS = (c.Number, c.Name, c.NameSuit, c.Yes, c.No, c.Pass, c.Out, c.Several, c.Next, c.Query)
_JOINERS = ("and", "but", "so", "cos", "because")
# A clause that stops on one of these has only paused: "I had, er, a jack".
_UNFINISHED = re.compile("had|has|is|was|were|a|the|or|of|about|need|want|wanted|only|if|than")
_OPENERS = frozenset(("oh", "er", "erm", "right", "so", "now", "well", "no", "sorry", "okay", "ok", "actually", "and"))
_JOINING = re.compile(
    r"(?:(?:right|okay|ok|now|so|well|oh|er|and) )*"
    r"(?:(\w+) (?:joins|is joining|(?:wants to|would like to|is going to|will) join)|(?:can|let) (\w+) join)(.*)"
)
_DANGLING = re.compile(r"(?:^| )(?:[2-9]0|100|of|and|a|an|the|for|makes|is|no|minus|plus|er|erm|um|has|loses|pegs) $")


class Talk:
    def __init__(
        self, phrases: Sequence[Phrase], wordings: Wordings, names: Sequence[str] = (), rules: str = ""
    ) -> None:
        """A question with some of the rarer words of `rules` is about them."""
        self._rules = rules
        self.names = tuple(names)
        self.grammar = Grammar((each for each in phrases if not each.loose), names)
        self._loose = Grammar(phrases, names)
        self._wordings = wordings
        self._reader = CallReader(self._loose)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._loose.terms, self._wordings, self.names)

    def senses(self, line: str, *, spoken: bool = False, turn: int | None = None) -> Iterator[Sense]:
        """Each way to take the line, likeliest first. Looser ones are worked out only if they are asked for."""
        if len(line) > LONGEST_LINE or spoilt_number(line):
            return
        # What `Sense.line` wrote, as it comes back from the recogniser.
        parts = [
            tuple(self.grammar.readings(each, spoken=spoken, turn=turn))
            for each in line.removeprefix(PERHAPS).split(THEN)
        ]
        whole = tuple(self.grammar.readings(line, spoken=spoken, turn=turn)) if len(parts) > 1 else parts[0]
        sure = not line.startswith(PERHAPS)
        if whole:
            yield Sense((whole,), sure and not _may_be_for_both(line, whole[0]))
        elif len(line.split(",")) > 1 and (scores := self._list_of_scores(line.removeprefix(PERHAPS))):
            yield Sense(scores, sure)
            return
        if len(parts) > 1 and all(parts):
            yield Sense(tuple(parts), sure)
        elif not whole:
            yield from (
                replace(each, sure=each.sure and sure) for each in self._loosely(line.removeprefix(PERHAPS), turn)
            )
        elif sure and (whole[0].command.may_go_on or isinstance(whole[0].command, c.Number | c.Several)):
            # Numbers in a row that the game refuses as one call may be several.
            yield from (each for each in self._loosely(line, turn) if each.sure)

    def vocabulary(
        self,
        likely: tuple[str, ...] = (),
        *,
        counting: bool = False,
        grave: Callable[[Sense], bool] = lambda sense: False,
    ) -> Vocabulary:
        """A standard line no longer shows that it was loosely put, so one that is `grave` is hedged here."""

        def loose(transcript: str) -> str | None:
            sense = next(self.senses(transcript, spoken=True), None)
            return replace(sense, sure=sense.sure and not grave(sense)).line(self.names) if sense else None

        grammar, unfinished = self.grammar, partial(self._unfinished, counting)
        return Vocabulary(grammar.standard_line, grammar.common_phrases(), likely, self.names, loose, unfinished)

    def sure_line(self, transcript: str) -> str | None:
        sense = next(self.senses(transcript, spoken=True), None)
        return sense.line(self.names) if sense and sense.sure else None

    def _list_of_scores(self, line: str) -> tuple[Call, ...]:
        calls = [tuple(self.grammar.readings(part)) for part in line.split(",")[:_MOST_WORDS]]
        plain = all(call and isinstance(call[0].command, c.AddPoints) and call[0].speaker is None for call in calls)
        return as_one(calls) if plain and len(calls) < _MOST_WORDS and not re.search(r"\d,\d", line) else ()

    def _unfinished(self, counting: bool, transcript: str) -> bool:
        """While a number is being counted up, any figure may be followed by another."""
        sense = next(self.senses(transcript, spoken=True), None)
        last = [each.command for each in sense.calls[-1]] if sense else []
        climbing = counting and any(each.may_go_on or isinstance(each, c.Number) for each in last)
        return bool(_DANGLING.search(normalise(transcript)) or climbing or (last and last[0].may_go_on))

    def _loosely(self, line: str, turn: int | None) -> Iterator[Sense]:
        clauses = self._lexicon.clauses(line)
        if len(clauses) > _MOST_CLAUSES or sum(len(each.words) for each in clauses) > _MOST_WORDS:
            return
        if self._is_spoken_to(clauses):
            return
        if joins := self._newcomer(clauses):
            yield Sense((joins,), loose=True)
            return
        if plain := self._without_fillers(clauses):
            yield Sense((plain,), loose=True)
            return
        questions = [
            each
            for each in clauses
            if each.words and is_question(each.said, self._loose.seats, marked=each.asks) and not _takes_back(each)
        ]
        statements = _joined([each for each in clauses if each not in questions])
        senses = self._statement(statements, turn)
        said = " ".join(each.said for each in clauses)
        if " got " not in said or re.search(r"\b(no|not|actually|really|only|now|sorry .*got)\b", said):
            senses = [replace(each, calls=tuple(map(_outright, each.calls))) for each in senses]
        # "Is it me?" asks even without its verb: "My go?", "Tom's deal?"
        asking = questions or [each for each in clauses if each.asks and each.words]
        command = senses[0].first.command if senses and senses[0].sure else None
        if asking and not (
            isinstance(command, c.Move | c.Undo) and _weight(senses[0], tuple(chain(*statements))) >= _FAIR
        ):
            if query := self._query(asking):
                yield Sense(((Reading(query),),), loose=True)
                return
            senses = [replace(each, sure=False) for each in senses if not questions]
        if senses and senses[0].first.command == c.Yes() and re.search(r"\bno$", said):
            senses = []
        if not senses and not asking and (word := self._whole_cry(clauses)):
            senses = [Sense(((Reading(word),),), loose=True)]
        yield from filter(None, (accounted(each, clauses, self.names) for each in senses))

    def _without_fillers(self, clauses: Sequence[Clause]) -> Call:
        """Lines that hang on their every word are read whole or not at all."""
        said = [each for each in clauses if any(word.kind is not Kind.REPAIR for word in each.words)]
        excuse = [word for each in said[1:] for word in each.words]
        if not said or any(word.kind in MEANT or word.text in ("no", "not", "if") for word in excuse):
            return ()
        words = said[0].said.replace(" is ", "'s ", 1).split(), said[0].said.split()
        texts = (" ".join(each[start:]) for each in words for start in range(3) if _OPENERS.issuperset(each[:start]))
        found = (each for text in texts for each in self.grammar.readings(text)[:1] if each.speaker is None)
        kinds = c.Asks if said[0].asks else c.Was if excuse else c.Was | c.AddToEach | c.Undo | c.Asks
        return tuple(each for each in found if isinstance(each.command, kinds))[:1]

    def _is_spoken_to(self, clauses: Sequence[Clause]) -> bool:
        """With a Jack at the table, "Jack, play" lays no jack."""
        named = [each for each in clauses if f"{each.said} " in self._loose.seats and each.words[0].kind is Kind.THING]
        others = [word for each in clauses if each not in named for word in each.words]
        return bool(named and others) and all(word.kind not in (Kind.THING, Kind.TERM) for word in others)

    def _newcomer(self, clauses: Sequence[Clause]) -> Call:
        """The one call that holds a word which the table has never heard."""
        said = [each.said for each in clauses if each.words]
        found = _JOINING.fullmatch(said[0]) if len(said) == 1 else None
        readings = self.grammar.readings(f"{found[1] or found[2]} joins {found[3]}") if found else ()
        return tuple(each for each in readings if isinstance(each.command, c.Joins))

    def _query(self, clauses: Sequence[Clause]) -> c.Query | None:
        for clause in reversed(clauses):
            rare = [
                word.text
                for word in clause.words
                if word.kind in (Kind.TERM, Kind.UNKNOWN) or word.text in ("15", "31")
            ]
            terms = [word for word in rare if stem(word) in self._rule_words]
            if sum(word.kind is Kind.UNKNOWN and word.text not in terms for word in clause.words) > 2:
                continue
            if query := query_in(
                clause.said,
                self._loose.seats,
                " ".join(terms[:3]),
                plain=len(rare) == len(terms) or all(w.kind is not Kind.UNKNOWN for w in clause.words),
            ):
                return query
        return None

    @cached_property
    def _rule_words(self) -> set[str]:
        return set(map(stem, normalise(self._rules).split()))

    def _whole_cry(self, clauses: Sequence[Clause]) -> c.Command | None:
        """An answer with a tail, such as "yes, he was", or a call for a pause."""
        words = [word for clause in clauses for word in clause.words]
        said = " ".join(each.said for each in clauses)
        if not words and re.search(r"\b((hang|hold) on|hang about)\b", said):
            return c.Hold()
        things = any(word.kind is Kind.THING for word in words) and not any(
            word.text in ("all", "both") for word in words
        )
        short = len(words) <= 5 and not things and all(word.kind is not Kind.UNKNOWN for word in words)
        answers = {"yes": c.Yes(), "no": c.No(), "nah": c.No()}
        given = {answers[word.text] for word in words if word.text in answers}
        if len(given) > 1:
            # "Yes, wait, no" is a change of mind, but "no, yes" may be either.
            return c.No() if short and answers.get(words[-1].text) == c.No() else None
        hedged = c.Yes() in given and re.search(r"\b(but|wait|if|not|hang on|maybe)\b", said)
        return answers.get(words[0].text) if words and short and not hedged else None

    def _statement(self, clauses: list[Words], turn: int | None) -> list[Sense]:
        """The call is in the longest run of clauses that can be read, if need be without a strange word or two."""
        spans = [(start, end) for start in range(len(clauses)) for end in range(start + 1, len(clauses) + 1)]
        probable: list[Sense] = []
        for start, end in sorted(
            spans, key=lambda span: (_strangeness(clauses[slice(*span)])[0] > 0, span[0] - span[1])
        ):
            run = [tuple(word for word in words if word.kind is not Kind.UNKNOWN) for words in clauses[start:end]]
            # A "no" belongs to what follows it.
            if end < len(clauses) and all(word.kind is Kind.REPAIR for word in clauses[end - 1]):
                continue
            if not all(map(_is_clean, run)) or not (senses := self._reader.senses(run, turn)):
                continue
            weight = _weight(senses[0], tuple(chain(*run)))
            strangeness, harmless = _strangeness(clauses[start:end])
            talk = strangeness + _distraction(senses[0], clauses[:start], clauses[end:])
            whole = not left_aside(senses[0], clauses[:start], clauses[end:], self.names)
            if talk <= weight and harmless and whole and senses[0].sure:
                return senses
            if talk <= weight * _PROBABLE or (talk == 0 and weight == -1):
                probable = probable or [replace(senses[0], sure=False)]
                if talk == 0:
                    break
        # A count may follow talk with no pause: "I'd better get on fifteen two fifteen four".
        last = clauses[-1] if clauses else ()
        count = next((last[place:] for place, word in enumerate(last[:-3]) if word.kind is Kind.THING), ())
        senses = self._reader.senses([count], turn)[:1] if count and _is_clean(count) else []
        return [each for each in senses if not each.calls[1:] and each.first.command.may_go_on] or probable


def _may_be_for_both(line: str, reading: Reading) -> bool:
    """As "Tom, Sue 26" may, where "Tom: Sue 26" is only Tom speaking."""
    command = reading.command
    another = reading.speaker not in (None, getattr(command, "seat", None))
    return isinstance(command, c.AddPoints | c.AddToEach) and another and ":" not in line


def _is_clean(words: Words) -> bool:
    """Not so for a word that no call has, too many light ones, a bare denial, or a comment on what "you" have."""
    kinds = [word.kind for word in words]
    meant = sum(kind in MEANT for kind in kinds)
    if Kind.PLAIN in kinds or Kind.UNKNOWN in kinds or kinds.count(Kind.LIGHT) > meant + 5:
        return False
    if NOT in words and not any(kind in MEANT for kind in kinds[words.index(NOT) :]):
        return False
    opening = next((word.text for word in words if word.kind is not Kind.REPAIR), "")
    return opening != "you" or not meant or Kind.TERM in kinds or meant >= 5


def _weight(sense: Sense, words: Words) -> float:
    """How much talk a call can bear around it. At 0 it can bear none, and below 0 it is at best probable."""
    command, texts = sense.first.command, [word.text for word in words if word.kind is not Kind.REPAIR]
    card, total = getattr(command, "card", None), getattr(command, "total", None)
    named = any(word.kind is Kind.NAME for word in words) and not isinstance(command, c.Name)
    things = sum(word.kind is Kind.THING for word in words)
    if card and not card.suit and "1" in texts[: -1 if total else None]:
        # "One" is hardly ever an ace.
        return 0 if texts[-2:] in (["1"], ["play", "1"]) or (total and texts[0] == "1") else -math.inf
    if isinstance(command, c.Out) and not (named or texts == ["out"] or {"i", "me"} & {*texts[-3:]}):
        return -math.inf
    if sense.calls[1:] or isinstance(command, c.Control):
        return 0 if sense.calls[1:] or len(words) <= 3 else -math.inf
    if (card and card.suit) or things > 2 or (named and (things or not card)):
        return _TELLING
    if isinstance(command, c.Lay) and not total and card and 1 < card.rank <= 10 and not {"play", *ARTICLES} & {*texts}:
        # "It's eight" is more often a time or an age.
        return -1 if texts[:2] == ["it", "is"] else _SLIGHT
    weight = _SLIGHT if isinstance(command, _COMMON_WORDS) else _FAIR
    # A move with no card or number is a common word, such as "change", and only a short clause is that move.
    return weight if things else weight - max(len(texts) - 4, 0)


def _strangeness(run: Sequence[Words]) -> tuple[float, bool]:
    """What the unknown words in a call's own clauses count against it, and whether it can be sure despite them.

    It can if they only describe the card. After the card, they rule it out.
    """
    cost, harmless = 0.0, True
    for words in run:
        for place in (place for place, word in enumerate(words) if word.kind is Kind.UNKNOWN):
            before, after = words[:place], [word.kind for word in words[place + 1 :] if word.kind in MEANT]
            next_two = words[place + 1 : place + 3]
            describes = (
                any(word.text in ARTICLES for word in before[-2:])
                and any(w.kind is Kind.THING for w in next_two)
                and next_two[0].text != "is"
                and not _is_said_of_someone(before)
            )
            cost += math.inf if Kind.THING not in after else 1 if describes else 2
            harmless = harmless and describes
    return cost, harmless


def _is_said_of_someone(opening: Words) -> bool:
    """As "Tom's a" is, in "Tom's a size ten"."""
    return len(opening) > 2 and opening[-3].kind is Kind.NAME and opening[-2].text == "is"


def _distraction(sense: Sense, before: Sequence[Words], after: Sequence[Words]) -> float:
    """Of the other clauses. Talk before a call tells against it more than a jibe after it does."""
    command = sense.first.command
    # Another card or number may be the real one, unless this one is beyond doubt.
    wordy = not any(
        isinstance(part, int | tuple) and not isinstance(part, bool) and part for part in vars(command).values()
    )
    settled = wordy or suit_of(sense.calls[0]) or getattr(command, "total", None)
    costs = _ASIDE | {
        Kind.THING: (0.3 if wordy else 1) if settled else 3,
        Kind.NAME: 3 if isinstance(command, c.AddPoints) else 0.1,
    }
    first, rest = (
        sum(0.3 if word.text == "1" else costs.get(word.kind, 0.3) for word in chain(*each)) for each in (before, after)
    )
    unread_repair = any(words[0].kind is Kind.REPAIR and any(w.kind is Kind.THING for w in words) for words in after)
    return 1.5 * first + rest + 10 * (unread_repair and not command.ANSWERS)


def _joined(clauses: Sequence[Clause]) -> list[Words]:
    """Talk is cut again at "and" and "but", and a clause that has only paused is joined to the next."""
    found: list[Words] = []
    for words in filter(None, (clause.words for clause in clauses)):
        if found and _UNFINISHED.fullmatch(found[-1][-1].text) and not _is_clean(found[-1]):
            words = found.pop() + words
        cuts = (
            [] if _is_clean(words) else [place for place, word in enumerate(words) if place and word.text in _JOINERS]
        )
        found += [words[start:end] for start, end in zip([0, *cuts], [*cuts, len(words)], strict=True)]
    return found


def _takes_back(clause: Clause) -> bool:
    return any(word.text == "undo" for word in clause.words)


def _outright(call: Call) -> Call:
    """Said plainly, "Tom's got twelve" may be more points, but "no, Tom's got twelve" is his score."""
    return tuple(
        replace(each, command=c.SetScore(**vars(each.command))) if isinstance(each.command, c.HasGot) else each
        for each in call
    )
