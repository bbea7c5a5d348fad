"""Follow suit if you can. The highest trump, or else the highest of the suit led, takes the trick and leads."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Cards, Suit
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Public, Tell
from accessible_cards.table.kit.rules import Rules, State, changed


class Trick(NamedTuple):
    cards: Cards
    by: tuple[int, ...]
    taker: int


@dataclass(frozen=True, kw_only=True)
class Tricks(State):
    """`pile` is this trick."""

    players: tuple[int, ...] = ()
    """Those who were dealt in, clockwise."""
    leader: int | None = None
    """Of this trick. None until the cards say who it is."""
    laid_by: tuple[int, ...] = ()
    past: tuple[Trick, ...] = ()
    last_deal_ended: Trick | None = None
    trumps: Suit | None = None
    misdeals: int = 0
    reckoning: bool = False
    """For the referee: the table is giving the outcome, in place of the cards."""
    insisted: bool = False
    """For the referee: the next call stands, however unlikely."""

    @property
    def deal(self) -> int:
        """From 0."""
        return self.round - self.misdeals - 1

    @property
    def led(self) -> Suit | None:
        """With real cards, the lead itself may have gone unheard."""
        return self.pile[0].suit if self.laid_by[:1] == (self.leader,) else None

    @property
    def so_far(self) -> Trick:
        """This trick as it stands, once it has a card."""
        best = max(self.pile, key=lambda card: (card.suit is self.trumps, card.suit is self.led, card.rank.ace_high))
        return Trick(self.pile, self.laid_by, self.laid_by[self.pile.index(best)])

    @property
    def gone(self) -> Cards:
        return (*(card for trick in self.past for card in trick.cards), *self.pile)

    def who_laid(self, card: Card) -> int:
        return (*(seat for trick in self.past for seat in trick.by), *self.laid_by)[self.gone.index(card)]

    def tricks_of(self, seats: Sequence[int]) -> int:
        return sum(trick.taker in seats for trick in self.past)

    def voids(self, seat: int) -> set[Suit | None]:
        """The suits that this seat has failed to follow, and has not laid since."""
        voids: set[Suit | None] = set()
        for cards, by, _ in (*self.past, *([self.so_far] if self.led else ())):
            if seat in by:
                voids = (voids | {cards[0].suit}) - {cards[by.index(seat)].suit}
        return voids


T = TypeVar("T", bound=Tricks)


class Laid(Public):
    seat: int
    card: Card
    leads: bool
    trumping: bool


class Taken(Public):
    trick: Trick
    tricks: int
    """How many its taker's side now has."""


class TrickRules(Rules[T]):
    @abstractmethod
    def all_played(self, state: T, tell: Tell) -> T: ...

    def pack(self, players: int) -> Cards:
        return PACK

    def fresh_round(self, state: T) -> T:
        players = tuple(seat for seat in self.still_in(state, state.dealer) if seat not in state.company.going)
        each = len(self.pack(len(players))) // len(players)
        return replace(
            state,
            players=players,
            counts=tuple(each * (seat in players) for seat in range(len(self.seats))),
            turn=players[0],
            leader=players[0],
            laid_by=(),
            past=(),
            last_deal_ended=state.past[-1] if state.past else None,
            reckoning=False,
        )

    def _next_dealer(self, state: T) -> int:
        return next(seat for seat in self.still_in(state, state.dealer) if seat not in state.company.going)

    def next_turn(self, state: T, seat: int) -> int:
        return next((each for each in self.seats.left_of(seat) if each in self.to_lay(state)), seat)

    def to_lay(self, state: T) -> list[int]:
        return [seat for seat in state.players if seat not in state.laid_by]

    def unheard(self, state: T) -> list[int]:
        """With real cards: those who were passed over in this trick."""
        if state.leader is None or not state.pile:
            return []
        order = (state.leader, *self.seats.left_of(state.leader))
        return [seat for seat in order[: order.index(state.laid_by[-1])] if seat in self.to_lay(state)]

    def under_way(self, state: T) -> bool:
        return bool(state.pile or state.past or state.reckoning)

    def why_not(self, state: T, hand: Cards, card: Card) -> str:
        """Only a dealer can ask this, since it takes the whole hand."""
        led = state.led
        if led and card.suit is not led and any(each.suit is led for each in hand):
            return f"You must follow {led.word}."
        return ""

    def play(self, state: T, seat: int, move: c.Move, tell: Tell) -> T:
        if not isinstance(move, c.Lay) or not move.card.suit:
            raise Refusal(f"{self.seats.turn_of(state.turn)} Name one card, with its suit.", public=True)
        self.expect_turn(state, seat)
        state = self._laid(state, seat, move.card, tell)
        if self.to_lay(state):
            return replace(state, turn=self.next_turn(state, seat))
        state = self.taken(replace(state, pile=(), laid_by=()), state.so_far, tell)
        return state if any(state.counts) else self.all_played(state, tell)

    def _laid(self, state: T, seat: int, card: Card, tell: Tell) -> T:
        assert state.leader is not None
        trumping = card.suit is state.trumps and state.led not in (None, state.trumps)
        tell(Laid(seat, card, seat == state.leader, trumping))
        # A card that went unheard is put in where it was laid.
        cards = dict(zip(state.laid_by, state.pile, strict=True)) | {seat: card}
        by = tuple(each for each in (state.leader, *self.seats.left_of(state.leader)[:-1]) if each in cards)
        counts = changed(state.counts, seat, state.counts[seat] - 1)
        return replace(state, pile=tuple(cards[each] for each in by), laid_by=by, counts=counts)

    def taken(self, state: T, trick: Trick, tell: Tell) -> T:
        state = replace(state, past=(*state.past, trick), turn=trick.taker, leader=trick.taker)
        tell(Taken(trick, state.tricks_of(self.seats.side(trick.taker))))
        return state

    def counts_first(self, state: T, seat: int) -> bool:
        """A dealt hand has been seen, so it is played out."""
        return seat in state.players and (self.seats.dealt or self.under_way(state))

    def without(self, state: T, seat: int, tell: Tell) -> T:
        return state if self.seats.dealt or self.under_way(state) else self.dealt_afresh(state)

    def dealt_in(self, state: T, seat: int) -> T | None:
        return state if seat in state.players else None
