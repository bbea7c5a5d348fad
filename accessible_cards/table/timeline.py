"""A game's steps, with undo and redo, and the records that tell a journal of each.

A record holds what changed and what was said. Replaying one runs no rule, shuffle or computer player, so a
later release that plays differently still opens an old game exactly as it was left.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from accessible_cards.announcements import Announcement
from accessible_cards.table.codec import difference, expect, patched
from accessible_cards.table.dealing import Hidden, Position
from accessible_cards.table.rules import S
from accessible_cards.table.seats import Seats

Record = dict[str, Any]


@dataclass(frozen=True)
class Step(Generic[S]):
    position: Position[S]
    line: str = ""
    by: int | None = None
    """The person whose decision this was. None for the deal, computer players and automatic counting."""


class Timeline(Generic[S]):
    def __init__(self, state_type: type[S], seats: Seats) -> None:
        self._state_type = state_type
        self._seats = seats
        self.steps: list[Step[S]] = []
        self.history: list[Announcement] = []
        self._undone: list[list[Step[S]]] = []
        self._unsaved: list[Record] = []

    @property
    def position(self) -> Position[S]:
        return self.steps[-1].position

    @property
    def redoable(self) -> Sequence[Step[S]]:
        return self._undone[-1] if self._undone else ()

    def since_decision(self, seat: int | None) -> int:
        """How many steps lead back to before this person's last decision, or anyone's. 0 if there is none."""
        for count, step in enumerate(reversed(self.steps), 1):
            if step.by is not None and seat in (None, step.by):
                return count
        return 0

    def add(self, step: Step[S], said: Sequence[Announcement]) -> None:
        before = self.position if self.steps else None
        record: Record = {"line": step.line, "by": step.by}
        record["state"] = difference(before and before.state, step.position.state)
        if step.position.hidden:
            record["hidden"] = difference(before and before.hidden, step.position.hidden)
        self._add(step)
        self._note(record, said)

    def undo(self, count: int, said: Sequence[Announcement]) -> None:
        self._undo(count)
        self._note({"undo": count}, said)

    def redo(self, said: Sequence[Announcement]) -> None:
        self.steps += self._undone.pop()
        self._note({"redo": True}, said)

    def take_records(self) -> list[Record]:
        records, self._unsaved = self._unsaved, []
        return records

    def replay(self, record: Mapping[str, Any]) -> None:
        """Raises ValueError, and changes nothing, for a record that cannot follow those before it."""
        said = [self._announcement(each) for each in expect(list, record.get("said"))]
        if "undo" in record:
            if not 0 < expect(int, record["undo"]) < len(self.steps):
                raise ValueError("nothing to undo")
            self._undo(record["undo"])
        elif "redo" in record:
            if not self._undone:
                raise ValueError("nothing to redo")
            self.steps += self._undone.pop()
        else:
            line = expect(str, record.get("line"))
            self._add(Step(self._position_after(record), line, self._seat_or_none(record.get("by"))))
        self.history += said

    def _add(self, step: Step[S]) -> None:
        self.steps.append(step)
        self._undone.clear()

    def _undo(self, count: int) -> None:
        self._undone.append(self.steps[-count:])
        del self.steps[-count:]

    def _note(self, record: Record, said: Sequence[Announcement]) -> None:
        self.history += said
        record["said"] = [[each.text, each.audience] for each in said]
        self._unsaved.append(record)

    def _position_after(self, record: Mapping[str, Any]) -> Position[S]:
        before = self.position if self.steps else None
        state = patched(self._state_type, before.state if before else None, record.get("state"))
        hidden = None
        if self._seats.dealt:
            hidden = patched(Hidden, before.hidden if before else None, record.get("hidden"))
        self._expect_seats((state.dealer, state.turn, *state.winners, *(hidden.waiting if hidden else ())))
        if len(state.scores) != len(self._seats) or (hidden and len(hidden.hands) != len(self._seats)):
            raise ValueError("wrong number of seats")
        return Position(state, hidden)

    def _announcement(self, plain: object) -> Announcement:
        text, audience = expect(list, plain)
        return Announcement(expect(str, text), audience=self._seat_or_none(audience))

    def _seat_or_none(self, value: object) -> int | None:
        if value is None:
            return None
        self._expect_seats((seat := expect(int, value),))
        return seat

    def _expect_seats(self, seats: Iterable[int]) -> None:
        if not all(0 <= seat < len(self._seats) for seat in seats):
            raise ValueError("no such seat")
