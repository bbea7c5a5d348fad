"""What a seat may know. Hosts, computer players and front ends get this and nothing else."""

from dataclasses import dataclass
from typing import Generic

from accessible_cards.cards import Card, Cards
from accessible_cards.commands import Move
from accessible_cards.table.dialogue import Prompt, Wants
from accessible_cards.table.rules import House, S
from accessible_cards.table.zones import Shown

ONLOOKER = -1
"""The seat of someone who holds no cards, such as a screen that the whole room can see."""


@dataclass(frozen=True, kw_only=True)
class View(Generic[S]):
    seat: int
    state: S
    house: House
    turn: int
    """Where several seats may act at once, each of them sees its own turn."""
    waiting: bool = False
    """This seat has something to say before play goes on: cards to put aside, or a chance to call."""
    hand: Cards = ()
    zones: tuple[Shown, ...] = ()
    """The other zones of dealt cards that this seat can see."""
    moves: tuple[Move, ...] = ()
    late_calls: tuple[Move, ...] = ()
    """What another person may still say before this seat moves."""
    remembered: Cards = ()
    pack: tuple[Card | None, ...] = ()
    """Only where the pack goes round unshuffled: None for each card that nobody can place."""
    known_hands: tuple[Cards, ...] = ()
    """Likewise: the followed cards that each seat has drawn."""


@dataclass(frozen=True)
class Display:
    """What lies on the table for all to see."""

    headline: str = ""
    rows: tuple[tuple[str, Cards], ...] = ()
    peg_target: int = 0
    tracks: tuple[tuple[int, ...], ...] = ()
    """The seats that share each track of the board."""


@dataclass(frozen=True, kw_only=True)
class TableView(View[S]):
    """A view with its conversation and its wording, and its hand in the order in which it is read."""

    step: int
    prompt: Prompt
    asking: bool
    """The prompt is a question between moves."""
    offering: bool
    """A refusal came with an offer, which yes or no answers. The prompt is still the game's."""
    waits_for_person: bool
    paused: bool
    """The table would move on by itself, but this is a good place to wait for a key."""
    display: Display
    standings: tuple[str, ...]
    still_in: tuple[int, ...]
    suits_matter: bool

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def my_turn(self) -> bool:
        return self.turn == self.seat and not self.state.stopped and (self.waits_for_person or self.waiting)

    @property
    def asks_yes_or_no(self) -> bool:
        return self.offering or self.prompt.wants is Wants.YES_OR_NO or "yes" in self.prompt.choices
