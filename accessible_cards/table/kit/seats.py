"""Who sits where, and how to speak of them: a lone person among computers is "you"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from accessible_cards.english import capital, listed

LONE_PLAYER = "You"
_IRREGULAR = {"is": "are", "has": "have", "goes": "go", "passes": "pass", "was": "were", "misses": "miss"}


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True)
class Seats:
    names: tuple[str, ...]
    levels: tuple[Level | None, ...]
    """None for a person."""
    dealt: bool
    order: tuple[int, ...] = ()
    """Clockwise, if that is no longer the order of the names."""
    partners: bool = False
    """Those who sit opposite share a score."""
    paired: tuple[tuple[int, ...], ...] = ()
    """So do these, wherever they sit."""

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, level in enumerate(self.levels) if level is None)

    @cached_property
    def you(self) -> int | None:
        alone = len(self.people) == 1 or self.names[:1] == (LONE_PLAYER,)
        return self.people[0] if self.dealt and alone else None

    @property
    def clockwise(self) -> tuple[int, ...]:
        return self.order or tuple(range(len(self)))

    def side(self, seat: int) -> tuple[int, ...]:
        order, half = self.clockwise, len(self) // 2
        if self.partners:
            return order[order.index(seat) % half :: half]
        return next((side for side in self.paired if seat in side), (seat,))

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return tuple(dict.fromkeys(map(self.side, self.clockwise)))

    def left_of(self, seat: int) -> tuple[int, ...]:
        """Every seat clockwise, ending with this one."""
        order = self.clockwise
        place = order.index(seat % len(self)) + 1
        return order[place:] + order[:place]

    def right_of(self, seat: int) -> int:
        return self.clockwise[self.clockwise.index(seat) - 1]

    def pan(self, seat: int) -> float:
        return 2 * self.clockwise.index(seat % len(self)) / (len(self) - 1) - 1 if len(self) > 1 else 0.0

    def name(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def subject(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def does(self, seat: int, verb: str) -> str:
        """The start of a sentence: "Tom lays", or "You lay"."""
        return f"{self.subject(seat)} {self.agree(seat, verb)}"

    def agree(self, seat: int, verb: str) -> str:
        return _plural(verb) if seat == self.you else verb

    def all_do(self, seats: Iterable[int], verb: str) -> str:
        first, *others = seats
        if not others:
            return self.does(first, verb)
        return f"{listed([self.subject(first), *map(self.name, others)])} {_plural(verb)}"

    def win(self, winners: Sequence[int]) -> str:
        return f"{self.all_do(winners, 'wins')}!" if winners else "No winner"

    def turn_of(self, seat: int) -> str:
        return f"It is {self.whose(seat)} turn."

    def owning(self, seat: int, thing: str) -> str:
        whose = self.whose(seat)
        return f"{capital(whose) if seat == self.you else whose} {thing}"


def _plural(verb: str) -> str:
    first, space, rest = verb.partition(" ")
    return _IRREGULAR.get(first, first.removesuffix("s")) + space + rest
