"""With real cards: the calls of this round and the last, and where they would lead if some were different."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards
from accessible_cards.language.grammar import Reading
from accessible_cards.table.kit.dialogue import Ahead, Ask, Echo, Refusal
from accessible_cards.table.kit.events import Event
from accessible_cards.table.kit.position import Position, Record
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.script import Called, script_before, stored
from accessible_cards.table.talking.conversation import Message
from accessible_cards.table.talking.meaning import Interpreter


class Played(NamedTuple):
    call: Called
    before: Position[Any]


@dataclass
class Outcome:
    position: Position[Any]
    played: list[Played] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    misfit: tuple[int, Refusal | Ask] | None = None
    """The first call that could not be played, and why."""


def cards_in(command: c.Command) -> Cards:
    """A claim in Cheat counts as one card of its rank."""
    if isinstance(command, c.Correction):
        return ()
    if rank := getattr(command, "rank", None):
        return (Card(rank),)
    return (card,) if (card := getattr(command, "card", None)) else getattr(command, "cards", ())


def is_gap(call: Called) -> bool:
    return isinstance(call.command, c.Unheard) and call.command.cards == 1


def is_card(call: Called) -> bool:
    return is_gap(call) or bool(cards_in(call.command))


class Replay:
    """It changes nothing."""

    def __init__(self, match: Match, meaning: Interpreter) -> None:
        self._match, self._meaning = match, meaning
        self.played: list[Played] = []
        self._steps: dict[int, int] = {}
        """Places in `played` that a step of the timeline leads to."""
        steps = match.timeline.steps
        for script in script_before(steps, match.position.state.round - 1):
            again = self._outcome(steps[script.since].position, script.calls, totals_stand=False)
            self._steps[len(self.played)] = script.since
            self.played += again.played
            if again.misfit:
                self.played, self._steps = [], {}
        self.calls = tuple(each.call for each in self.played)

    def before(self, place: int) -> Position[Any]:
        return self.played[place].before if place < len(self.played) else self._match.position

    def outcome(self, start: int, calls: Sequence[Called], *, totals_stand: bool = False) -> Outcome:
        """With these in place of all from `start`. A card that was worked out from a total stands, or the total."""
        return self._outcome(self.before(start), calls, totals_stand=totals_stand)

    def script(self, start: int, outcome: Outcome) -> Record:
        calls = [each.call for each in outcome.played]
        if start == len(self.played):
            return stored(calls)
        first = max(place for place in self._steps if place <= start)
        return stored([*self.calls[first:start], *calls], self._steps[first])

    def _outcome(self, position: Position[Any], calls: Sequence[Called], *, totals_stand: bool) -> Outcome:
        outcome = Outcome(position)
        for place, call in enumerate(calls):
            try:
                while move := self._match.automatic(outcome.position):
                    self._play(outcome, Called(move, outcome.position.turn, by_itself=True))
                    if call.by_itself:
                        break
                for each in () if call.by_itself else self._as_now(outcome.position, call, totals_stand=totals_stand):
                    self._play(outcome, each)
            except Echo:
                if cards_in(call.command):
                    outcome.misfit = place, Refusal("It would be no new card.")
                    break
            except (Refusal, Ask) as why:
                outcome.misfit = place, why
                break
        return outcome

    def _play(self, outcome: Outcome, call: Called) -> None:
        events: list[Event] = []
        after = self._match.after(outcome.position, [c.Said(call.command, call.seat)], events.append)
        outcome.played.append(Played(call, outcome.position))
        outcome.events += events
        outcome.position = after

    def _as_now(self, position: Position[Any], call: Called, *, totals_stand: bool) -> list[Called]:
        """Whose call it is, and what it means, now that those before it may have changed."""
        match, command = self._match, call.command
        if not isinstance(command, c.Move):
            return [replace(call, seat=position.turn)]
        if position.state.stopped:
            raise Refusal("The game would be over by then.")
        if call.asked and call.asked != match.prompt_at(position).text:
            # It answered a question that is no longer put.
            return []
        if getattr(command, "seat", None) is not None:
            # It says whose it is, and leaves nothing to work out.
            return [call]
        seat = call.seat if call.pinned else match.due(command, position)
        # A card that was read back stands, though it came from a cry or a total.
        worked_out = call.heard and cards_in(command) and not cards_in(call.heard[0])
        again = not worked_out or (totals_stand and isinstance(call.heard[0], c.Number))
        heard = call.heard if call.heard and again else (command,)
        if heard is not call.heard and type(command) is not c.Lay:
            return [replace(call, seat=seat)]
        readings = tuple(Reading(each, seat if call.pinned else None) for each in heard)
        try:
            orders = self._meaning.settled(Message(""), position, readings)
        except Ahead:
            orders = [c.Said(command, seat)]
        except Ask as ask:
            if not any(each[0].command == command for each in ask.question.answers.values() if each):
                raise
            orders = [c.Said(command, seat)]
        kept = call.heard if not orders[1:] else ()
        return [Called(order, seat if by is None else by, call.pinned, kept, call.asked) for order, by in orders]
