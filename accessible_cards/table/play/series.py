"""A match: the best of several games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from accessible_cards.english import counted
from accessible_cards.table.kit.seats import Seats

LONGEST_MATCH = 99


@dataclass(frozen=True)
class Series:
    best_of: int
    played: int = 0
    won: Mapping[str, int] = field(default_factory=dict)

    @property
    def heading(self) -> str:
        return f"Game {self.played + 1} of a match, the best of {self.best_of}."

    @property
    def lost_alone(self) -> bool:
        """A player with no rival needs most of the games."""
        return 2 * (self.played - sum(self.won.values())) >= self.best_of

    def winners(self, playing: Iterable[str]) -> list[str]:
        """Nobody wins who has left. Among three or more there may be no majority, and then the last game ends it."""
        won = {name: self.won.get(name, 0) for name in playing}
        most = max(won.values(), default=0)
        decided = 2 * most > self.best_of or (self.played >= self.best_of and len(won) > 1)
        return [name for name, games in won.items() if decided and games == most]

    def after(self, winners: Mapping[str, int]) -> "Series":
        return Series(self.best_of, self.played + 1, dict(Counter(self.won) + Counter(winners)))

    def standing(self, seats: Seats, playing: Sequence[int]) -> str:
        won = {seat: self.won.get(seats.names[seat], 0) for seat in playing}
        most, decided = max(won.values()), self.winners(seats.names[seat] for seat in playing)
        if len(seats) == 1:
            end = f" {seats.does(0, 'wins')} the match." if decided else " It is lost." if self.lost_alone else ""
            return f"In the match, {most} won and {self.played - most} lost.{end}"
        leaders = [seat for seat, games in won.items() if games == most]
        if len(leaders) == len(won) > 1 and not decided:
            return f"The match is level, at {counted(most, 'game')} each."
        others = {games for seat, games in won.items() if seat not in leaders}
        margin = f", by {counted(most, 'game')} to {max(others)}" if others else ""
        verb = "leads" if not decided else "shares" if len(set(map(seats.side, leaders))) > 1 else "wins"
        return f"{seats.all_do(leaders, verb)} the match{margin}."
