"""The slips that a table makes: a call missed, made twice or made early.

Each is tried against what the referee has been told. One that would account for it is asked about, and never assumed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from accessible_cards import commands as c
from accessible_cards.cards import Card, Rank
from accessible_cards.english import capital, listed
from accessible_cards.table.kit.dialogue import Ask, Orders, Question
from accessible_cards.table.kit.events import Miscalled
from accessible_cards.table.kit.offers import saying
from accessible_cards.table.play.script import Called
from accessible_cards.table.talking.catching_up.hindsight import Hindsight, Rewrite, only
from accessible_cards.table.talking.catching_up.replay import Outcome, cards_in

MOST_BACK = 5
ONCE = "Once only, then."
GAP = Called(c.Unheard(1), 0)
STUCK = Called(c.CannotGo(), 0)


class Slip(NamedTuple):
    call: Called
    rewrite: Rewrite
    outcome: Outcome


class Search(NamedTuple):
    """Among the calls before `end`, which `more` follow."""

    past: Hindsight
    end: int
    more: tuple[Called, ...]
    accounts: Callable[[Outcome], bool] = lambda outcome: True

    @property
    def _back(self) -> list[int]:
        calls = self.past.calls
        return [n for n in range(self.end - 1, -1, -1) if not calls[n].by_itself][:MOST_BACK]

    def _slip(self, start: int, changed: Sequence[Called], text: str = "") -> Slip | None:
        rewrite = Rewrite(start, (*changed, *self.more), text, totals_stand=True)
        outcome = self.past.replay.outcome(start, rewrite.calls, totals_stand=True)
        if outcome.misfit or any(isinstance(each, Miscalled) for each in outcome.events) or not self.accounts(outcome):
            return None
        return Slip(next((each.call for each in outcome.played if not each.call.by_itself), GAP), rewrite, outcome)

    def twice(self) -> Iterator[Question]:
        calls = self.past.calls
        for later, earlier in pairwise(self._back):
            alike = as_called(calls[later]) == as_called(calls[earlier])
            if alike and (slip := self._slip(later, calls[later + 1 : self.end], ONCE)):
                yield yes_to(f"Did I hear {self.past.described(calls[earlier])} twice?", slip.rewrite)
                return

    def early(self, pairs: int = 2) -> Iterator[Question]:
        calls = self.past.calls
        for later, earlier in pairwise(self._back[: pairs + 1]):
            if all(isinstance(calls[n].command, c.Move) for n in (earlier, later)):
                swapped = self.past.exchanging(earlier, later, with_their_players=True)
                if slip := self._slip(earlier, swapped.calls[: self.end - earlier], swapped.text):
                    two = " and ".join(self.past.what(calls[n]) for n in (earlier, later))
                    yield yes_to(f"Were {two} the wrong way round?", slip.rewrite)

    def stuck(self) -> list[Question]:
        """Those who could not go may not have said so."""
        for count in range(1, len(self.past.names) + 1):
            slip = self._slip(self.end, (STUCK,) * count, "Right.")
            if slip and [each.call.command for each in slip.outcome.played[:count]] == [STUCK.command] * count:
                return [could_not_go(self.past, slip)]
        return []

    def missed(self, named: Sequence[Card] = (), *, just_now: bool = False) -> list[Question]:
        places = (self.end, *(() if just_now else self._back))
        slips = self._with((n, move) for n in places for move in possible(self.past, n, named))
        # Only a plain yes or no is worth asking of a table that has not asked for help.
        return [self._which(slips)] if slips and not (just_now and slips[1:]) else []

    def _with(self, tries: Iterable[tuple[int, c.Command]]) -> list[Slip]:
        """Of a player's chances to have made a move, the latest stands for the rest."""
        found: dict[tuple[int, c.Command], Slip] = {}
        for place, move in tries:
            if slip := self._slip(place, (Called(move, 0), *self.past.calls[place : self.end])):
                text = f"{capital(self.past.described(slip.call))} is put in."
                found.setdefault(
                    (slip.call.seat, slip.call.command), slip._replace(rewrite=replace(slip.rewrite, text=text))
                )
        return list(found.values())

    def _which(self, slips: Sequence[Slip], *, agreed: bool = False) -> Question:
        past, first = self.past, slips[0]
        seats = list(dict.fromkeys(each.call.seat for each in slips))
        moves = list(dict.fromkeys(each.call.command for each in slips))

        def reads(said: c.Said) -> Orders | None:
            match said.command:
                case c.Yes() if not agreed:
                    left = list(slips)
                case c.Name(seat):
                    left = [each for each in slips if each.call.seat == seat]
                case c.Move() if slips[1:] and said.command not in (c.Yes(), c.No()):
                    left = self._with((place, said.command) for place in (self.end, *self._back))
                    left = [each for each in left if said.speaker in (None, each.call.seat)]
                case _:
                    return None
            if left[1:]:
                raise Ask(self._which(left, agreed=True))
            return only(left[0].rewrite) if left else None

        if not slips[1:]:
            return replace(yes_to(f"Did I miss {past.described(first.call)}?", first.rewrite), reads=reads)
        offers = saying(*(past.names[seat] for seat in seats if seats[1:]), "no")
        if not moves[1:]:
            text = "Whose was it?" if agreed else f"If I missed {past.what(first.call)}, whose was it?"
            return Question(text, or_else=offers, reads=reads)
        text = "If I missed a call, whose was it, and what?"
        if agreed or not seats[1:]:
            text = "What was it?" if agreed else f"If I missed {past.match.seats.whose(seats[0])} call, what was it?"
        lines = saying(*(each.words(past.names) for each in moves if not cards_in(each)))
        return Question(text, or_else=(*offers, *lines, past.a_card), reads=reads)


def could_not_go(past: Hindsight, slip: Slip) -> Question:
    stuck = takewhile(lambda each: each.call.command == STUCK.command, slip.outcome.played)
    return yes_to(f"Was it that {listed(past.names[each.call.seat] for each in stuck)} could not go?", slip.rewrite)


def as_called(call: Called) -> object:
    return call.heard[:1] or (call.command,)


def possible(past: Hindsight, place: int, named: Sequence[Card] = ()) -> list[c.Command]:
    """The moves that could have gone unheard there."""
    match = past.match
    prompt = match.prompt_at(past.meaning.run_on(past.replay.before(place)))
    grammar = match.setup.game.talk(past.names).grammar
    whole = [each.command for line in prompt.choices for each in grammar.readings(line)[:1]]
    cards = (*named, *(Card(rank) for rank in Rank if all(rank is not card.rank for card in named)))
    return [
        *(way for card in cards if prompt.names_a_card for way in match.host.ways_to_lay(card)),
        *(each for each in whole if isinstance(each, c.Move) and not isinstance(each, c.Yes | c.No | c.Out)),
    ]


def yes_to(text: str, rewrite: Rewrite) -> Question:
    return Question(text, {c.Yes(): only(rewrite), c.No(): ()})


def first_of(questions: Sequence[Question]) -> Question | None:
    """No leads to the next."""
    if not questions[1:]:
        return questions[0] if questions else None
    first = questions[0]

    def reads(said: c.Said) -> Orders | None:
        if said.command in (c.No(), c.DontKnow()) and (following := first_of(questions[1:])):
            raise Ask(following)
        return first.reads(said)

    answers = {each: then for each, then in first.answers.items() if each != c.No()}
    return replace(first, answers=answers, or_else=tuple(dict.fromkeys((*saying("no"), *first.or_else))), reads=reads)


def about_a_wrong_sum(past: Hindsight) -> Question | None:
    """The last card came with a total that is not the referee's. It may have come twice, or late."""
    calls = past.calls
    if calls[1:] and cards_in(calls[-1].command) and calls[-1].command == calls[-2].command:
        return yes_to(f"Did I hear {past.described(calls[-2])} twice?", Rewrite(len(calls) - 1, (), ONCE))
    return next(Search(past, len(calls), ()).early(1), None)


def after_someone_stuck(past: Hindsight, refused: c.Said) -> Question | None:
    """A card that would go over is insisted on, so perhaps it began a new count."""
    call = Called(refused.command, refused.speaker or 0, pinned=refused.speaker is not None)
    return first_of(Search(past, len(past.calls), (call,)).stuck())


def or_else_a_slip(past: Callable[[], Hindsight], question: Question, refused: c.Said) -> Question:
    """The table does not insist, so perhaps the referee missed something."""

    def reads(said: c.Said) -> Orders | None:
        if said.command == c.No():
            call = Called(refused.command, refused.speaker or 0, pinned=refused.speaker is not None)
            search = Search(now := past(), len(now.calls), (call,))
            if following := first_of([*search.twice(), *search.missed()]):
                raise Ask(following)
        return None

    answers = {each: then for each, then in question.answers.items() if each != c.No()}
    return replace(question, answers=answers, or_else=saying("no"), reads=reads)
