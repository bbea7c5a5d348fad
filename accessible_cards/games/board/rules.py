"""The board keeps points or lives for any game. It has no moves, only what it is told.

A round is one score from each player. The highest wins on reaching the target, the lowest when a round has taken
someone to it, and a count down on reaching exactly 0.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from accessible_cards import commands as c
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Public, Tell
from accessible_cards.table.kit.rules import Rules, State

# Every save's record holds the rows, so they cannot grow without end.
MOST_ROWS = 50
Row = tuple[int | None, ...]


@dataclass(frozen=True, kw_only=True)
class Sheet(State):
    rows: tuple[Row, ...] = ()
    """Each seat's points in the latest rounds."""
    first_row: int = 1
    row_open: bool = False
    missed: tuple[tuple[int, int], ...] = ()
    """Each round and seat whose score stands in for someone who sat it out."""

    @property
    def last_row(self) -> int:
        return self.first_row + len(self.rows) - 1

    def entries(self, number: int) -> dict[int, int]:
        if not self.first_row <= number <= self.last_row:
            kept = f"I keep only the last {MOST_ROWS} rounds."
            played = f"The latest is round {self.last_row}." if self.rows else "Nothing has been scored yet."
            raise Refusal(kept if 0 < number < self.first_row else f"There has been no round {number}. {played}")
        return {seat: points for seat, points in enumerate(self.rows[number - self.first_row]) if points is not None}

    def with_entry(self, number: int, seat: int, points: int) -> "Sheet":
        entries, place = self.entries(number) | {seat: points}, number - self.first_row
        row = tuple(map(entries.get, range(len(self.scores))))
        return replace(self, rows=(*self.rows[:place], row, *self.rows[place + 1 :]))


class MissedRound(Public):
    seat: int
    number: int
    points: int
    score: int


class BoardRules(Rules[Sheet]):
    state_type = Sheet

    @property
    def fewest_playing(self) -> int:
        return 2 if self.lives else 1

    @property
    def target(self) -> int:
        return int(self.house["target"])

    @property
    def counts_down_from(self) -> int:
        return int(self.house["start"])

    @property
    def lowest_wins(self) -> bool:
        return self.house["wins"] == "lowest" or bool(self.counts_down_from)

    @property
    def points_are_bad(self) -> bool:
        return self.house["wins"] == "lowest" and not self.counts_down_from

    def start(self, dealer: int, tell: Tell) -> Sheet:
        state = super().start(dealer, tell)
        return replace(state, scores=(self.lives or self.counts_down_from,) * len(self.seats))

    def fresh_round(self, state: Sheet) -> Sheet:
        return replace(state, row_open=False)

    def dealt_afresh(self, state: Sheet) -> Sheet:
        return state if self.is_playing(state, state.turn) else replace(state, turn=self.next_turn(state, state.turn))

    def play(self, state: Sheet, seat: int, move: c.Move, tell: Tell) -> Sheet:
        name = self.seats.names[0]
        example = f"{name} loses a life" if self.lives else f"{name} 4"
        raise Refusal(f"The board only keeps the score. Say something like: {example}.")

    def still_to_come(self, state: Sheet) -> list[int]:
        given = state.entries(state.last_row) if state.row_open else None
        seats = self.still_in(state, self.seats.right_of(state.turn))
        return [] if given is None else [seat for seat in seats if not self._has_scored(seat, given)]

    def _has_scored(self, seat: int, entries: Collection[int]) -> bool:
        """One score does for partners, unless some have each given their own."""
        singly = len({self.seats.side(each) for each in entries}) < len(entries)
        return any(each in entries for each in ((seat,) if singly else self.seats.side(seat)))

    def pooled(self, state: Sheet, seats: Collection[int]) -> int:
        start = self.lives or self.counts_down_from
        return start + sum(state.scores[side[0]] - start for side in {self.seats.side(seat) for seat in seats})

    def after_pairing(self, state: Sheet, tell: Tell) -> Sheet:
        return self.end_if_won(self.moved_on(state), tell)

    def lose_lives(self, state: Sheet, seats: Collection[int], lives: int, tell: Tell) -> Sheet:
        sides = dict.fromkeys(each for seat in seats for each in self.seats.side(seat) if self.is_in(state, each))
        return super().lose_lives(state, tuple(sides), lives, tell)

    def counts_first(self, state: Sheet, seat: int) -> bool:
        ending = state.row_open and 0 < self.target <= max(state.scores[each] for each in self.everyone_in(state))
        return self.points_are_bad and (seat in self.still_to_come(state) or (ending and self.is_playing(state, seat)))

    def entered(self, state: Sheet, seat: int, points: int) -> Sheet:
        """A second score begins a new round, unless the end of the game hangs on finishing this one."""
        given = state.entries(state.last_row) if state.row_open else {}
        if not state.row_open or (seat in given and not self.points_are_bad):
            rows, given = (*state.rows, ()), {}
            dropped = max(len(rows) - MOST_ROWS, 0)
            state = replace(state, rows=rows[dropped:], first_row=state.first_row + dropped, row_open=True)
            state = replace(state, missed=tuple(each for each in state.missed if each[0] >= state.first_row))
        state = state.with_entry(state.last_row, seat, given.get(seat, 0) + points)
        return self.moved_on(replace(state, turn=self.next_turn(state, seat)))

    def moved_on(self, state: Sheet) -> Sheet:
        waiting = self.still_to_come(state)
        return replace(state, turn=waiting[0]) if waiting else self.closed(state)

    def closed(self, state: Sheet) -> Sheet:
        if not (state.row_open and self.points_are_bad):
            return replace(state, row_open=False)
        away = (*state.company.away, *state.company.passed_over)
        given, sides = state.entries(state.last_row), map(self.seats.side, self.everyone_in(state))
        absent = (side[0] for side in dict.fromkeys(sides) if {*side} <= {*away} and not {*side} & {*given})
        return replace(state, row_open=False, missed=(*state.missed, *((state.last_row, seat) for seat in absent)))

    def _with_absent_scored(self, state: Sheet, tell: Tell) -> Sheet:
        """Whoever missed a round scores as the worst who played it, also after that score has been mended."""
        for number, seat in state.missed:
            entries = state.entries(number)
            worst = max((points for each, points in entries.items() if (number, each) not in state.missed), default=0)
            if worst != entries.get(seat) and seat not in state.company.left:
                score = state.scores[seat] + worst - entries.get(seat, 0)
                state = self.scored(state.with_entry(number, seat, worst), seat, score)
                tell(MissedRound(seat, number, worst, score))
        return state

    def without(self, state: Sheet, seat: int, tell: Tell) -> Sheet:
        return self.end_if_won(self.moved_on(super().without(state, seat, tell)), tell)

    def scored(self, state: Sheet, seat: int, score: int) -> Sheet:
        after = super().scored(state, seat, score if self.lowest_wins else min(score, self.target or score))
        return after if after.rows else replace(after, turn=self.next_turn(state, seat))

    def leaders(self, state: Sheet) -> list[int]:
        scores = {seat: state.scores[seat] for seat in self.everyone_in(state)}
        best = (min if self.lowest_wins else max)(scores.values(), default=0)
        return [seat for seat, score in scores.items() if score == best]

    def end_if_won(self, state: Sheet, tell: Tell) -> Sheet:
        state = self._with_absent_scored(state, tell)
        scores = [state.scores[seat] for seat in self.everyone_in(state)]
        reached = (
            self.target
            and max(scores, default=0) >= self.target
            and not (self.lowest_wins and self.still_to_come(state))
        )
        if reached or (self.counts_down_from and 0 in scores):
            return self.win(state, self.leaders(state), tell)
        return super().end_if_won(state, tell)
