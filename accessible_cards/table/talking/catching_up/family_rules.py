"""With real cards: the table may be right and the rules wrong. What it insists on is tried under each other power."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from accessible_cards import commands as c
from accessible_cards.cards import Rank
from accessible_cards.language.grammar import Reading
from accessible_cards.table.kit.dialogue import Ask, Echo, Orders, Question, Refusal
from accessible_cards.table.kit.events import Miscalled, RuleSet, ignore
from accessible_cards.table.kit.offers import saying
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.script import Called
from accessible_cards.table.talking.catching_up.hindsight import Hindsight, Rewrite, only
from accessible_cards.table.talking.catching_up.replay import Outcome, cards_in

_INSISTING = 2


class Dispute(NamedTuple):
    """This round's calls as the table would have them, with the card in question at `place`."""

    calls: tuple[Called, ...]
    place: int
    settled_by: Callable[[Any], bool] = lambda state: True
    said_again: bool = False
    """The line only repeats the last card's total, so it is no new card."""
    about_a_turn: bool = False


class Explanation(NamedTuple):
    rule: c.SetRule
    rewrite: Rewrite
    outcome: Outcome


class Insistence(NamedTuple):
    step: int
    reading: Reading
    dispute: Dispute
    rules: list[c.SetRule]


class Suspicion(NamedTuple):
    explanations: Sequence[Explanation]
    said_again: bool


class Learner:
    def __init__(self, match: Match, past: Callable[[], Hindsight]) -> None:
        self._match, self._past = match, past
        self._insisted: Counter[c.SetRule] = Counter()
        self._denied: set[c.SetRule] = set()
        self._latest: Insistence | None = None

    def hears(self, reading: Reading, *, unanswered: bool) -> Suspicion | None:
        """Before the line is taken. Gives the powers that would explain it, if they have explained another."""
        if self._match.dealing or not self._contradicts(reading):
            return None
        past, step = self._past(), self._match.timeline.step
        dispute, latest = _dispute(past, reading), self._latest
        if (
            latest
            and (latest.step, latest.reading) == (step - 1, reading)
            and isinstance(reading.command, c.Correction)
        ):
            # It was taken the first time, so only this shows that it is insisted on.
            dispute = dispute or latest.dispute
        if not dispute:
            return None
        if dispute.about_a_turn and latest and latest.step == step and (unanswered or latest.reading != reading):
            # A call out of turn is all one mishap with the turn put right, or with a repeat that ignores the question.
            return None
        found = list(_explanations(past, dispute)) or list(_earlier_causes(past, dispute, +self._insisted))
        found = [each for each in found if each.rule not in self._denied]
        self._latest = Insistence(step, reading, dispute, [each.rule for each in found])
        self._insisted.update(self._latest.rules)
        likely = [each for each in found if self._insisted[each.rule] >= _INSISTING]
        return Suspicion(likely, dispute.said_again) if likely else None

    def was_a_slip(self, rewrite: Rewrite) -> None:
        """The last dispute has another cause, unless all that this does is to move the turn."""
        moves_turn = any(isinstance(each.command, c.SetTurn) for each in rewrite.calls[:1])
        if self._latest and self._latest.step == self._match.timeline.step and not moves_turn:
            self._insisted.subtract(self._latest.rules)

    def question(self, explanations: Sequence[Explanation], otherwise: Question | None) -> Question:
        first, *others = explanations

        def reads(said: c.Said) -> Orders | None:
            if said.command == c.No():
                self._denied.add(first.rule)
                if following := self.question(others, otherwise) if others else otherwise:
                    raise Ask(following)
            return None

        return replace(_is_it_your_rule(first), reads=reads)

    def _contradicts(self, reading: Reading) -> bool:
        """A quick look, which spares most lines a replay."""
        match, command, state = self._match, reading.command, self._match.position.state
        if state.stopped or state.adrift or not match.setup.game.has_powers:
            return False
        if isinstance(command, c.Move):
            just_disputed = self._latest and self._latest.step >= match.timeline.step - 1
            if just_disputed or reading.instead or reading.speaker not in (None, match.due(command, match.position)):
                return True
            return (_claims_an_effect(command) or _answers_an_effect(command)) and not _stands(match, command)
        return isinstance(command, c.Correction) and not isinstance(command, c.Hindsight | c.Attendance | c.SetRule)


def from_now_on(past: Hindsight, rule: c.SetRule) -> Question:
    """For a rule given in mid-game. If it is about the last card, that is played again."""
    past.match.after(past.match.position, [c.Said(rule)], ignore)
    rank, end = past.match.setup.game.house_rule(rule.name).rank, len(past.calls)
    last = [n for n in past.in_reach()[0][-1:] if n == end - 1 and _rank_of(past.calls[n]) is rank]
    fitting = (each for n in (*last, end) if (each := _under(past, rule, past.calls, n)))
    first = next(fitting)
    if rank and any(n < first.rewrite.start and _rank_of(past.calls[n]) is rank for n in past.in_reach()[0]):
        text = f"{first.rewrite.text} Earlier {rank.plural} stand as I counted them."
        first = first._replace(rewrite=replace(first.rewrite, text=text))
    return _is_it_your_rule(first)


def _is_it_your_rule(explanation: Explanation) -> Question:
    text = f"Is it your rule that {explanation.rule.line}?"
    return Question(text, {c.Yes(): only(explanation.rewrite)}, or_else=saying("no"))


def _claims_an_effect(move: c.Move) -> bool:
    """A card with more said of it, such as its total or a suit that it names."""
    return hasattr(move, "card") and any(
        value is not None and value is not False for name, value in vars(move).items() if name != "card"
    )


def _answers_an_effect(move: c.Move) -> bool:
    """A suit is named, or several cards are picked up, because of the last card."""
    return type(move) is c.NameSuit or getattr(move, "count", 0) > 1


def _rank_of(call: Called) -> Rank | None:
    """Only of a card that the table itself named."""
    named = not call.heard or cards_in(call.heard[0])
    return call.command.card.rank if named and hasattr(call.command, "card") else None


def _dispute(past: Hindsight, reading: Reading) -> Dispute | None:
    command, calls, end = reading.command, past.calls, len(past.calls)
    last = next((n for n in past.in_reach()[0][-1:] if _rank_of(calls[n])), None)
    if last is not None and any(isinstance(each.command, c.Move) for each in calls[last + 1 :]):
        last = None
    if not isinstance(command, c.Move):
        return None if last is None else _correction(past, command, last)
    if last == end - 1 and reading.speaker in (None, calls[last].seat):
        laid = calls[last].command
        again = (
            replace(laid, total=command.value) if isinstance(laid, c.Lay) and isinstance(command, c.Number) else command
        )
        if _claims_an_effect(again) and (again == laid or (reading.instead and cards_in(again) == cards_in(laid))):
            meant = (*calls[:last], replace(calls[last], command=again, heard=()))
            if not _fits(past.replay.outcome(last, meant[last:])):
                return Dispute(meant, last, said_again=True)
    if reading.instead:
        return None
    heard = (command,) if isinstance(command, c.Number) else ()
    call = Called(command, reading.speaker or 0, pinned=reading.speaker is not None, heard=heard)
    if reading.speaker not in (None, past.match.due(command, past.match.position)):
        in_play = cards_in(command) or isinstance(command, c.Number) or command.ANSWERS
        return Dispute((*calls, call), last, about_a_turn=True) if last is not None and in_play else None
    place = last if _answers_an_effect(command) else end
    claims = _claims_an_effect(command) or _answers_an_effect(command) or isinstance(command, c.Number)
    disputed = claims and not _fits(past.replay.outcome(end, (call,)))
    return Dispute((*calls, call), place) if disputed and place is not None else None


def _correction(past: Hindsight, command: c.Command, last: int) -> Dispute | None:
    match = past.match
    try:
        told = match.after(match.position, [c.Said(command)], ignore).state
    except (Refusal, Ask, Echo):
        return None
    now, wanted = _bearings(match, match.position.state), _bearings(match, told)
    changed = {name: value for name, value in wanted.items() if value != now[name]}
    turns_round = "way" in changed and told.round == match.position.state.round
    if not (changed and (turns_round or isinstance(command, c.SetTotal | c.SetTurn))):
        return None
    return Dispute(
        past.calls[: last + 1],
        last,
        lambda state: match.host.takes_turns(state) and changed.items() <= _bearings(match, state).items(),
        about_a_turn="total" not in changed,
    )


def _bearings(match: Match, state: Any) -> dict[str, object]:
    return {"total": state.total, "turn": state.turn, "way": match.crew_for(state).host.way_round(state)}


def _fits(outcome: Outcome) -> bool:
    return not outcome.misfit and not any(isinstance(each, Miscalled) for each in outcome.events)


def _stands(match: Match, move: c.Move) -> bool:
    outcome = Outcome(match.position)
    try:
        match.after(match.position, [c.Said(move)], outcome.events.append)
    except (Refusal, Ask, Echo):
        return False
    return _fits(outcome)


def _explanations(past: Hindsight, dispute: Dispute) -> Iterator[Explanation]:
    """An earlier card of that rank may have put the total out, so the rule is tried from there too."""
    rank = _rank_of(dispute.calls[dispute.place])
    earlier = [n for n in past.in_reach()[0] if n < dispute.place and _rank_of(past.calls[n]) is rank]
    found = []
    for rule in (each for each in past.match.setup.game.house_rules if rank and each.rank is rank):
        for value in rule.choices[1:]:
            change = c.SetRule(rule.name, value, rule.line(value))
            tries = (_under(past, change, dispute.calls, place) for place in (dispute.place, *earlier[:1]))
            fitting = (each for each in tries if each and _fits(each.outcome))
            found += [each for each in fitting if dispute.settled_by(each.outcome.position.state)][:1]
    if dispute.about_a_turn:
        # Nobody has disputed the total, so first come the powers that leave the card's sum as it was.
        total = past.replay.before(dispute.place + 1).state.total
        found.sort(key=lambda each: _total_after_the_card(each, dispute) != total)
    yield from found


def _earlier_causes(past: Hindsight, dispute: Dispute, suspected: Iterable[c.SetRule]) -> Iterator[Explanation]:
    """The table may have gone on from its own total, since a card that it disputed."""
    for rule in () if dispute.about_a_turn else suspected:
        rank = past.match.setup.game.house_rule(rule.name).rank
        for place in [n for n in past.in_reach()[0] if n < dispute.place and _rank_of(past.calls[n]) is rank][:1]:
            each = _under(past, rule, dispute.calls, place)
            if each and _fits(each.outcome) and dispute.settled_by(each.outcome.position.state):
                yield each


def _total_after_the_card(explanation: Explanation, dispute: Dispute) -> int | None:
    outcome = explanation.outcome
    position = outcome.played[-1].before if dispute.calls[dispute.place + 1 :] else outcome.position
    total: int | None = position.state.total
    return total


def _under(past: Hindsight, rule: c.SetRule, calls: Sequence[Called], place: int) -> Explanation | None:
    with_it = (Called(rule, 0), *calls[place:])
    outcome = past.replay.outcome(place, with_it)
    news = next((each for each in outcome.events if isinstance(each, RuleSet)), None)
    if outcome.misfit or not news:
        return None
    return Explanation(rule, Rewrite(place, with_it, news.text, rule.line, totals_stand=False), outcome)
