"""With real cards: an earlier card of the round was called wrongly, so the rest are played again."""

from dataclasses import replace
from typing import Any

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.cards import Card
from accessible_cards.english import capital
from accessible_cards.language.grammar import Reading
from accessible_cards.table.kit.dialogue import Ahead, Ask, Echo, Refusal
from accessible_cards.table.kit.events import ignore
from accessible_cards.table.kit.position import Position, Step
from accessible_cards.table.play.match import Match
from accessible_cards.table.talking.conversation import Message
from accessible_cards.table.talking.meaning import Interpreter

_WAY_ON = "Say undo to go back to it."


def change(match: Match, meaning: Interpreter, was: c.Was, seat: int) -> list[Announcement]:
    """It is a step of its own, so that one undo takes it back."""
    steps, now = match.timeline.steps, match.position.state
    start = next(n for n in range(len(steps), 0, -1) if n == 1 or steps[n - 2].position.state.round != now.round)
    calls = {n: _call(match, steps[n]) for n in range(start, len(steps)) if steps[n].by is not None}
    places = [
        n for n, call in calls.items() if call and _is_of(call.command, was.called) and was.seat in (None, steps[n].by)
    ]
    if match.dealing or len(places) != 1:
        which = "more than one such card" if places[1:] else "no such card"
        raise Refusal(f"I have {which} to change in this round. {_WAY_ON}", public=True)
    position = steps[places[0] - 1].position
    for n, call in ((n, call) for n, call in calls.items() if n >= places[0]):
        if call and n == places[0]:
            call = replace(call, command=_with_card(call.command, was.card))
        if not (call and (after := _played(match, meaning, position, replace(call, speaker=steps[n].by)))):
            raise Refusal(f"Then this would not fit: {steps[n].line}. {_WAY_ON}")
        position = after
    if position.state.round != now.round or position.state.stopped:
        raise Refusal(f"That would have ended the round. {_WAY_ON}")
    host, line = match.host, was.words(match.seats.names)
    scores = host.scores(position.state) if position.state.scores != now.scores else ""
    text = f"{capital(line)}. {host.summary(position.state)} {scores}".strip()
    match.timeline.add(Step(position, line, seat), said := [Announcement(text, urgency=Urgency.VITAL)])
    return said


def _call(match: Match, step: Step[Any]) -> Reading | None:
    """A total alone cannot be played again, since it no longer tells what was laid."""
    reading = next(iter(match.setup.game.talk(match.seats.names).grammar.readings(step.line)), None)
    command = reading and reading.command
    return reading if isinstance(command, c.Move | c.Attendance) and not isinstance(command, c.Number) else None


def _is_of(command: c.Command, card: Card) -> bool:
    return isinstance(laid := getattr(command, "card", None), Card) and laid.could_be(card)


def _with_card(command: Any, card: Card) -> c.Command:
    return c.Lay(card) if isinstance(command, c.Lay) else replace(command, card=card)


def _played(match: Match, meaning: Interpreter, position: Position[Any], call: Reading) -> Position[Any] | None:
    try:
        return meaning.run_on(match.after(position, meaning.settled(Message(""), position, (call,)), ignore))
    except (Refusal, Ask, Echo, Ahead):
        return None
