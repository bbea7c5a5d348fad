"""A game's steps, with undo and redo, and the records that tell a journal of each.

A record holds what changed and what was said. Replaying one runs no rule, shuffle or computer player, so a
later release that plays differently still opens an old game exactly as it was left. It also holds the version of the
game's state, which is one more than the number of the game's upgrades.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Generic

from accessible_cards.announcements import Announcement
from accessible_cards.table.kit.position import Position, Record, Step, Upgrade
from accessible_cards.table.kit.rules import S
from accessible_cards.table.kit.seats import Seats
from accessible_cards.table.kit.zones import Hidden, hand_of
from accessible_cards.table.play.codec import difference, expect, patched

_STEP_FIELDS = {"said", "line", "by", "state", "hidden", "version", "script"}


class Timeline(Generic[S]):
    def __init__(self, state_type: type[S], seats: Seats, upgrades: Sequence[Upgrade]) -> None:
        self._state_type = state_type
        self._upgrades = upgrades
        self._version = len(upgrades) + 1
        self._seats = seats
        self._most_seats = len(seats)
        self.steps: list[Step[S]] = []
        self.history: list[Announcement] = []
        self.step = 0
        """Counts every record, so unlike the number of steps it never goes back."""
        self.stale_before = 0
        """A move chosen at an earlier step than this was chosen for a game that has gone."""
        self._undone: list[list[Step[S]]] = []
        self._unsaved: list[Record] = []
        self._shuffled: dict[int, Hidden] = {}
        """What came of each shuffle, undone or not."""

    @property
    def position(self) -> Position[S]:
        return self.steps[-1].position

    @property
    def redoable(self) -> Sequence[Step[S]]:
        return self._undone[-1] if self._undone else ()

    def since_decision(self, seat: int | None, decisions: int = 1) -> int:
        """How many steps lead back to before this person's last decisions, or anyone's. 0 if there are too few."""
        theirs = (
            n for n, step in enumerate(reversed(self.steps), 1) if step.by is not None and seat in (None, step.by)
        )
        return next(islice(theirs, decisions - 1, None), 0)

    def reuses_a_shuffle(self, before: Hidden, after: Hidden) -> bool:
        earlier = (self._shuffled.get(number, after) for number in range(before.shuffles, after.shuffles))
        return any(each.places != after.places for each in earlier)

    def mark(self) -> None:
        """A record that changes nothing but the count of them."""
        self._note({}, ())

    def add(self, step: Step[S], said: Sequence[Announcement]) -> None:
        before = self.position if self.steps else None
        record: Record = {"line": step.line, "by": step.by, "version": self._version}
        record["state"] = difference(before and before.state, step.position.state)
        if step.position.hidden:
            record["hidden"] = difference(before and before.hidden, step.position.hidden)
        if step.script:
            record["script"] = step.script
        self._add(replace(step, said=said))
        waited, waiting = (set(each.hidden.waiting if each and each.hidden else ()) for each in (before, step.position))
        # One of several seats has acted, which changes nothing for the rest.
        self._note(record, said, outdates=not waiting or not waiting < waited)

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
        step = None if record.keys() <= {"said", "undo", "redo"} else self._step_after(record)
        said = [self._announcement(each) for each in expect(list, record.get("said"))]
        if record.keys() == {"said", "undo"}:
            if not 0 < expect(int, record["undo"]) < len(self.steps):
                raise ValueError("nothing to undo")
            self._undo(record["undo"])
        elif record.keys() == {"said", "redo"}:
            if not self._undone:
                raise ValueError("nothing to redo")
            self.steps += self._undone.pop()
        elif step:
            self._add(replace(step, said=said))
        elif record.keys() != {"said"}:
            raise ValueError("unknown record")
        self.history += said
        self.step = self.stale_before = self.step + 1

    def _add(self, step: Step[S]) -> None:
        if self.steps and (before := self.position.hidden) and (after := step.position.hidden):
            for number in range(before.shuffles, after.shuffles):
                self._shuffled.setdefault(number, after)
        self.steps.append(step)
        self._undone.clear()

    def _undo(self, count: int) -> None:
        self._undone.append(self.steps[-count:])
        del self.steps[-count:]

    def _note(self, record: Record, said: Sequence[Announcement], *, outdates: bool = True) -> None:
        self.step += 1
        self.stale_before = self.step if outdates else self.stale_before
        self.history += said
        record["said"] = [[each.text, each.audience] for each in said]
        self._unsaved.append(record)

    def _step_after(self, record: Mapping[str, Any]) -> Step[S]:
        version, stored = expect(int, record.get("version", 1)), None
        if not (record.keys() <= _STEP_FIELDS and 0 < version <= self._version):
            raise ValueError("unknown record")
        before = self.position if self.steps else None
        if version == self._version:
            state = patched(self._state_type, before.state if before else None, record.get("state"))
        else:
            earlier = self.steps[-1].stored if before else (version, {})
            if not earlier:
                raise ValueError("older than the record before it")
            stored = version, self._upgraded(*earlier, to=version) | expect(dict, record.get("state"))
            state = patched(self._state_type, None, self._upgraded(*stored, to=self._version))
        hidden = None
        if self._seats.dealt:
            hidden = patched(Hidden, before.hidden if before else None, _with_zones(expect(dict, record.get("hidden"))))
        seats = len(self._seats) + len(state.company.joined)
        self._most_seats = max(self._most_seats, seats)
        self._expect_seats((state.dealer, state.turn, *state.winners, *(hidden.waiting if hidden else ())))
        in_order = sorted(state.company.order) in ([], list(range(seats)))
        if len(state.scores) != seats or (hidden and len(hidden.hands) != seats) or not in_order:
            raise ValueError("wrong number of seats")
        line, by = expect(str, record.get("line")), self._seat_or_none(record.get("by"))
        return Step(Position(state, hidden), line, by, stored, script=expect(dict, record.get("script", {})))

    def _upgraded(self, version: int, fields: Record, *, to: int) -> Record:
        try:
            for upgrade in self._upgrades[version - 1 : to - 1]:
                fields = upgrade(fields)
        except (LookupError, TypeError) as error:
            raise ValueError("not a state of that version") from error
        return fields

    def _announcement(self, plain: object) -> Announcement:
        text, audience = expect(list, plain)
        return Announcement(expect(str, text), audience=self._seat_or_none(audience))

    def _seat_or_none(self, value: object) -> int | None:
        if value is None:
            return None
        self._expect_seats((seat := expect(int, value),))
        return seat

    def _expect_seats(self, seats: Iterable[int]) -> None:
        if not all(0 <= seat < self._most_seats for seat in seats):
            raise ValueError("no such seat")


def _with_zones(stored: dict[str, Any]) -> dict[str, Any]:
    """Saves before version 3 have four fixed fields instead."""
    zones: dict[str, object] = {name: {"cards": stored[name]} for name in ("pack", "pile", "aside") if name in stored}
    for seat, cards in enumerate(expect(list, stored.get("hands", []))):
        zones[hand_of(seat)] = {"cards": cards, "seen_by": "owner", "owner": seat}
    rest = {name: value for name, value in stored.items() if name not in ("hands", "pack", "pile", "aside")}
    return {"zones": zones} | rest
