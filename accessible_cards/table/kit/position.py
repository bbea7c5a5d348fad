"""Where a game stands, seen and unseen, and the step that led there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from accessible_cards.announcements import Announcement
from accessible_cards.table.kit.rules import S
from accessible_cards.table.kit.zones import Hidden

Record = dict[str, Any]
Upgrade = Callable[[Record], Record]
"""From every stored field of one version of a game's state to those of the next."""


@dataclass(frozen=True)
class Position(Generic[S]):
    state: S
    hidden: Hidden | None = None
    """None with real cards."""

    @property
    def turn(self) -> int:
        return self.hidden.waiting[0] if self.hidden and self.hidden.waiting else self.state.turn

    def as_played_by(self, seat: int) -> "Position[S]":
        """Seats that are waited for may act in any order."""
        if not self.hidden or seat not in self.hidden.waiting[1:]:
            return self
        others = (each for each in self.hidden.waiting if each != seat)
        return Position(self.state, replace(self.hidden, waiting=(seat, *others)))


@dataclass(frozen=True)
class Step(Generic[S]):
    position: Position[S]
    line: str = ""
    by: int | None = None
    """The person whose decision this was. None for the deal, computer players and automatic counting."""
    stored: tuple[int, Record] | None = field(default=None, compare=False)
    """The version and fields that an earlier release gave its state. Its next record was a change to those."""
    said: Sequence[Announcement] = field(default=(), compare=False)
    script: Record = field(default_factory=dict, compare=False)
    """With real cards, the calls that it stood for, as they are stored."""
