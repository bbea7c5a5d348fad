"""Where dealt cards are. Every card is in exactly one zone, and a zone is secret unless it says otherwise.

Views, saves, large print, the phones' page and the tests of secrecy all follow from the zones.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from accessible_cards.cards import Card, Cards, without
from accessible_cards.english import capital
from accessible_cards.table.kit.rules import changed

_LATEST_CARDS = 8


class SeenBy(StrEnum):
    NOBODY = "nobody"
    OWNER = "owner"
    ALL = "all"


@dataclass(frozen=True)
class Zone:
    cards: Cards = ()
    """From the bottom up. In the pack, the next to be drawn comes first."""
    seen_by: SeenBy = SeenBy.NOBODY
    owner: int | None = None
    covered: int = 0
    """So many from the bottom are face down, even to those who see the zone."""

    def in_sight_of(self, seat: int) -> bool:
        return self.seen_by is SeenBy.ALL or (self.seen_by is SeenBy.OWNER and self.owner == seat)


class Lies(StrEnum):
    IN_A_ROW = "in a row"
    SQUARED = "squared"
    """Only the top card is in reach, and it keeps its place on the table when it is empty."""
    SPREAD = "spread"
    """As a column, beside the others."""


class Shown(NamedTuple):
    """A zone as it looks."""

    name: str
    face_up: Cards
    covered: int = 0
    owner: int | None = None
    """Set if nobody else can see it."""
    label: str = ""
    latest: int = 0
    """If only so many from the top are worth showing."""
    lies: Lies = Lies.IN_A_ROW
    whose: tuple[str, ...] = ()
    """Each card's player, where that matters."""

    @property
    def in_reach(self) -> Cards:
        return self.face_up[-1:] if self.lies is Lies.SQUARED else self.face_up

    @property
    def heading(self) -> str:
        return capital(self.label or self.name) + (f", {self.covered} face down" if self.covered else "")


def laid_out(name: str, cards: Cards, label: str = "") -> Shown:
    """Cards that the rules know of."""
    return Shown(name, cards, label=label, latest=_LATEST_CARDS)


def hand_of(seat: int) -> str:
    return f"hand {seat}"


@dataclass(frozen=True, kw_only=True)
class Hidden:
    """All that the rules do not see. The field names are the save format, and new fields need defaults."""

    zones: dict[str, Zone] = field(default_factory=dict)
    """Never changed in place, and a name once there stays."""
    shuffles: int = 0
    waiting: tuple[int, ...] = ()
    """Seats with a chance to speak before play goes on."""
    followed: Cards = ()
    """Cards that went face up into an unshuffled pack, so that anyone attentive knows where they are."""
    memory: tuple[Cards, ...] = ()
    """For each seat, cards that it alone saw join or leave its hand."""
    face_down: int = 0
    """How many cards of the pile were laid last, where that is a secret."""

    def __getitem__(self, name: str) -> Cards:
        return self.zones[name].cards if name in self.zones else ()

    @cached_property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(self[hand_of(seat)] for seat in range(len(self.zones)) if hand_of(seat) in self.zones)

    @property
    def pack(self) -> Cards:
        return self["pack"]

    @property
    def pile(self) -> Cards:
        return self["pile"]

    @property
    def aside(self) -> Cards:
        """Face down and out of play for now."""
        return self["aside"]

    @property
    def places(self) -> dict[str, Cards]:
        return {name: zone.cards for name, zone in self.zones.items() if zone.cards}

    def with_zone(self, name: str, **changes: Any) -> "Hidden":
        return replace(self, zones=self.zones | {name: replace(self.zones.get(name, Zone()), **changes)})

    def put(self, **cards: Cards) -> "Hidden":
        zones = {name: replace(self.zones.get(name, Zone()), cards=each) for name, each in cards.items()}
        return replace(self, zones=self.zones | zones)

    def moved(self, cards: Cards, source: str, target: str) -> "Hidden":
        return self.put(**{source: without(self[source], cards), target: self[target] + cards})

    def holding(self, seat: int, cards: Iterable[Card]) -> "Hidden":
        return replace(self, zones=self.zones | {hand_of(seat): Zone(tuple(cards), SeenBy.OWNER, seat)})

    def laid(self, seat: int, cards: Cards) -> "Hidden":
        return self.moved(cards, hand_of(seat), "pile")

    def drawn(self, seat: int, count: int) -> "Hidden":
        return self.moved(self.pack[:count], "pack", hand_of(seat))

    def remembering(self, seat: int, cards: Cards) -> "Hidden":
        memory = self.memory or ((),) * len(self.hands)
        return replace(self, memory=changed(memory, seat, memory[seat] + cards))

    def shown_to(self, seat: int) -> tuple[Shown, ...]:
        """Besides its hand."""
        return tuple(
            Shown(name, zone.cards[zone.covered :], zone.covered, None if zone.seen_by is SeenBy.ALL else seat)
            for name, zone in self.zones.items()
            if zone.in_sight_of(seat) and name != hand_of(seat)
        )

    def known_to(self, seat: int) -> Cards:
        return (*self[hand_of(seat)], *(card for zone in self.shown_to(seat) for card in zone.face_up))
