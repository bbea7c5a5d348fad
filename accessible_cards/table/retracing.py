"""Undo and redo, and telling the table where they leave it."""

from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Refusal
from accessible_cards.table.match import Match
from accessible_cards.table.timeline import Step

Retraced = tuple[list[Announcement], int | None]
"""What is said, and whose decision it was."""


def undo(match: Match, seat: int | None) -> Retraced:
    """Back to before this person's last decision, or anyone's."""
    timeline = match.timeline
    if not (count := timeline.since_decision(seat)):
        raise Refusal("There is nothing to undo.", public=True)
    step = timeline.steps[-count]
    said = _news(match, step, "takes back", "Undone", timeline.steps[-count - 1].position)
    timeline.undo(count, said)
    return [*said, *hands(match, step.by)], step.by


def redo(match: Match) -> Retraced:
    if not (steps := match.timeline.redoable):
        raise Refusal("There is nothing to redo.", public=True)
    said = _news(match, steps[0], "puts back", "Redone", steps[-1].position)
    match.timeline.redo(said)
    return [*said, *hands(match, steps[0].by)], steps[0].by


def make_way(match: Match, count: int) -> list[Announcement]:
    """Take back a move that "no, ..." replaces. With dealt cards everyone must know, as for any undo."""
    seat = match.timeline.steps[-count].by or 0
    taken_back = Announcement(f"{match.seats.does(seat, 'takes')} back a move.")
    said = [taken_back if match.seats.dealt else Announcement("Sorry.", "")]
    match.timeline.undo(count, said)
    return said


def hands(match: Match, seat: int | None = None) -> list[Announcement]:
    """One person's dealt cards, or each person's."""
    hidden = match.position.hidden
    seats = match.seats.people if seat is None else (seat,)
    return [Announcement(match.host.hand(hidden.hands[each]), audience=each) for each in seats] if hidden else []


def _news(match: Match, step: Step[Any], verb: str, label: str, now: Position[Any]) -> list[Announcement]:
    """With dealt cards the move itself may be a secret, so it is not named."""
    seats, state = match.seats, now.state
    texts = [f"{seats.does(step.by or 0, verb)} a move." if seats.dealt else f"{label}: {step.line}."]
    texts.append(match.host.summary(state))
    if state.scores != match.position.state.scores:
        texts.append(match.host.scores(state))
    return [Announcement(text) for text in dict.fromkeys(texts)]
