"""Undo and redo, and telling the table where they leave it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Attendance, SetRule
from accessible_cards.english import capital, listed
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.position import Step
from accessible_cards.table.play.match import Match
from accessible_cards.table.talking.answers import summary


class _Words(NamedTuple):
    does: str
    done: str
    also: tuple[str, str]


_UNDO = _Words("takes back", "Undone", ("goes", "go"))
_REDO = _Words("puts back", "Redone", ("is back", "are back"))


class Wish(NamedTuple):
    """A change that other people may have a say in."""

    to: str
    """What would be done, such as "take back"."""
    by: int | None
    start: int = 0
    steps: Sequence[Step[Any]] = ()
    unfair: bool = False
    """Someone would choose again, knowing more."""


def wish_to_undo(match: Match, count: int, by: int | None) -> Wish:
    steps = match.timeline.steps
    return Wish("take back", by, len(steps) - count, steps[-count:], _gives_away(match, steps[-count - 1 :]))


def _gives_away(match: Match, steps: Sequence[Step[Any]]) -> bool:
    """Only what one does oneself, or what another puts aside unseen, can teach nothing."""
    for earlier, step in pairwise(steps):
        before, after = earlier.position.hidden, step.position.hidden
        if not (match.dealing and before and after):
            return False
        by_another = step.by != steps[1].by and len(after.aside) <= len(before.aside)
        if by_another or match.dealing.gives_away(before, after, steps[1].by or 0):
            return True
    return False


def steps_to_undo(match: Match, seat: int | None, moves: int) -> int:
    """Back to before this person's last decisions, or anyone's."""
    if count := match.timeline.since_decision(seat, moves):
        return count
    some = match.timeline.since_decision(seat)
    raise Refusal("There are not that many moves to undo." if some else "There is nothing to undo.", public=True)


def undo(match: Match, count: int) -> tuple[list[Announcement], int | None]:
    """Gives what is said, and whose decision it was."""
    timeline = match.timeline
    step, seats = timeline.steps[-count], match.seats
    said = _news(match, timeline.steps[-count:], _UNDO, timeline.steps[-count - 1])
    timeline.undo(count, said)
    return [*said, *hands(match, step.by if match.seats == seats else None, count)], step.by


def redo(match: Match) -> tuple[list[Announcement], int | None]:
    if not (steps := match.timeline.redoable):
        raise Refusal("There is nothing to redo.", public=True)
    said, seats = _news(match, steps, _REDO, steps[-1]), match.seats
    match.timeline.redo(said)
    return [*said, *hands(match, steps[0].by if match.seats == seats else None, len(steps))], steps[0].by


def make_way(match: Match, count: int) -> list[Announcement]:
    """Take back a move that "no, ..." replaces. With dealt cards everyone must know, as for any undo."""
    steps = match.timeline.steps
    texts = _whose_moves(match, steps[-count:], _UNDO)
    said = [Announcement(text) for text in texts] if match.seats.dealt else [Announcement("Sorry.", "")]
    match.timeline.undo(count, said)
    return said


def hands(match: Match, seat: int | None = None, moves: int = 1) -> list[Announcement]:
    """One person's dealt cards, or each person's. A player alone can follow one move taken back without them."""
    if seat is not None and len(match.seats) == 1 and moves == 1:
        return []
    seats = (match.seats.people if seat is None else (seat,)) if match.seats.dealt else ()
    return [Announcement(match.host.holding(match.view(each)), audience=each) for each in seats]


def _news(match: Match, steps: Sequence[Step[Any]], words: _Words, now: Step[Any]) -> list[Announcement]:
    """With dealt cards a move itself may be a secret, so it is not named."""
    state = now.position.state
    host = match.crew_for(state).host
    names = match.crew_for(steps[0].position.state).seats.names
    readings = match.setup.game.talk(names).grammar.readings(steps[0].line) if match.seats.dealt else ()
    secret = (
        match.seats.dealt
        and len(names) > 1
        and not any(isinstance(each.command, Attendance | SetRule) for each in readings)
    )
    lines = [step.line for step in steps if step.by is not None] if not match.seats.dealt else [steps[0].line]
    if len(names) == 1 and len(steps) > 1:
        lines = [f"{len(steps)} moves"]
    texts = _whose_moves(match, steps, words) if secret else [f"{words.done}: {listed(lines)}."]
    texts.append(summary(host, state) if state.adrift else host.retraced(state, match.position.state))
    if state.scores != match.position.state.scores:
        texts.append(host.scores(state))
    return [Announcement(text) for text in dict.fromkeys(texts) if text]


def _whose_moves(match: Match, steps: Sequence[Step[Any]], words: _Words) -> list[str]:
    seats, first = match.crew_for(steps[-1].position.state).seats, steps[0].by or 0
    movers = [
        earlier.position.turn if step.by is None else step.by
        for earlier, step in pairwise(steps)
        if not match.automatic(earlier.position)
    ]
    others = [seat for seat in dict.fromkeys(movers) if seat != first]
    moves = f"move {words.also[0]}" if len(movers) == 1 else f"moves {words.also[1]}"
    too = [f"{capital(listed(map(seats.whose, others)))} {moves} too."] if others else []
    return [f"{seats.does(first, words.does)} a move.", *too]
