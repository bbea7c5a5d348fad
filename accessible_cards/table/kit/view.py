"""What a seat may know. Hosts, computer players and front ends get this and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from accessible_cards.cards import Card, Cards
from accessible_cards.commands import Move
from accessible_cards.table.kit.dialogue import Prompt
from accessible_cards.table.kit.rules import House, S
from accessible_cards.table.kit.zones import Shown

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


class Player(NamedTuple):
    name: str
    standing: str
    to_play: bool = False
    dealer: bool = False
    out: bool = False


class Peg(NamedTuple):
    name: str
    front: int
    back: int


class InReach(NamedTuple):
    card: Card
    goes: bool | None
    """None unless a card is to be played now."""
    place: str = ""
    meld: int = 0
    """Cards with the same number, from 1, belong together."""


@dataclass(frozen=True)
class Description:
    """The table as one seat sees it. Large print, the phones' page and JSON all draw from this."""

    headline: str
    """The one thing to read from across the room."""
    zones: tuple[Shown, ...]
    players: dict[int, Player]
    """Clockwise."""
    pegs: tuple[Peg, ...]
    target: int
    cards: tuple[InReach, ...]
    """Those to pick from: the hand, unless an offer names other zones."""
    tallies: Mapping[str, Sequence[int]]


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
    table: Description
    suits_matter: bool

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in self.table.players.items() if not player.out)

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def my_turn(self) -> bool:
        return self.turn == self.seat and not self.state.stopped and (self.waits_for_person or self.waiting)

    @property
    def asks_yes_or_no(self) -> bool:
        return self.offering or "yes" in self.prompt.choices
