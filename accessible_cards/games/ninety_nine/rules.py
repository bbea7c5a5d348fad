"""99: lay a card and add it to the total, which may reach 99 but never pass it."""

from dataclasses import dataclass, replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.english import figure
from accessible_cards.table.dialogue import Refusal, offer
from accessible_cards.table.events import Corrected, Miscalled, Public, Tell
from accessible_cards.table.rules import House, Rules, State

LIMIT = 99
HAND_SIZE = 3
_LOWEST_TOTAL = -999


@dataclass(frozen=True, kw_only=True)
class NinetyNine(State):
    total: int = 0
    clockwise: bool = True
    laid: int = 0
    """Cards laid this round, which tells when the pack runs out."""
    guesses: tuple[int, ...] = ()
    """Places in the pile where only the total was called, and more than one card could have made it."""


@dataclass(frozen=True)
class LayUnnamed(c.Move):
    """One of several cards with the same effect. `card` stands in for it."""

    WORDS = "{total}"
    card: Card
    total: int


@dataclass(frozen=True)
class Laid(Public):
    seat: int
    card: Card
    total: int
    named: bool
    reverses: bool


@dataclass(frozen=True)
class Stuck(Public):
    seat: int


@dataclass(frozen=True)
class PileTurnedOver(Public):
    pass


def total_after(total: int, rank: Rank, house: House) -> int:
    if rank in (Rank.THREE, Rank.FOUR):
        return total
    if rank is Rank.NINE:
        return LIMIT
    if rank is Rank.TEN:
        return total - 10 if house["below-zero"] == "yes" else max(total - 10, 0)
    return total + min(rank.value, 10)


class NinetyNineRules(Rules[NinetyNine]):
    state_type = NinetyNine
    LIFE_ENDS_ROUND = True

    def _fresh_round(self, state: NinetyNine) -> NinetyNine:
        counts = tuple(HAND_SIZE * self.is_in(state, seat) for seat in range(len(self.seats)))
        return replace(state, total=0, clockwise=True, laid=0, guesses=(), counts=counts)

    def _play(self, state: NinetyNine, seat: int, move: c.Move, tell: Tell) -> NinetyNine:
        self.expect_turn(state, seat)
        match move:
            case c.Lay(card, called):
                after = self._lay(state, card, move, tell)
                if called is not None and called != after.total:
                    tell(Miscalled(called, after.total))
                return after
            case LayUnnamed(card):
                return self._lay(state, card, move, tell)
            case c.CannotGo():
                if state.total + 10 <= LIMIT:
                    question = offer("Lose the life anyway?", c.Said(c.LoseLives((seat,))))
                    raise Refusal(f"Every card goes on {figure(state.total)}.", offer=question)
                tell(Stuck(seat))
                return self._outcome(state, (seat,), 1, tell)
        raise Refusal("That is not a move in 99. Name a card, or say can't go.", public=True)

    def _lay(self, state: NinetyNine, card: Card, move: c.Move, tell: Tell) -> NinetyNine:
        total = total_after(state.total, card.rank, self.house)
        if total > LIMIT:
            way_on = "" if self.seats.dealt else f" Still {state.total}. Lay another, or say can't go."
            raise Refusal(f"That would make {total}.{way_on}")
        named = isinstance(move, c.Lay)
        to_draw = len(PACK) - sum(state.counts)
        # Real families turn the pile over when it suits them, so only the first pass can be checked.
        if named and state.laid <= to_draw:
            seen = tuple(each for place, each in enumerate(state.pile) if place not in state.guesses)
            self.expect_unseen(state, seen, card, c.Said(move, state.turn))
        reverses = card.rank is Rank.FOUR
        tell(Laid(state.turn, card, total, named, reverses and len(self.still_in(state, 0)) > 2))
        state = replace(
            state,
            total=total,
            clockwise=state.clockwise != reverses,
            laid=state.laid + 1,
            pile=(*state.pile, card),
            guesses=state.guesses if named else (*state.guesses, len(state.pile)),
        )
        if len(state.pile) > to_draw:
            tell(PileTurnedOver())
            state = replace(state, pile=(), guesses=())
        return replace(state, turn=self.next_turn(state, state.turn))

    def next_turn(self, state: NinetyNine, seat: int) -> int:
        others = [other for other in self.still_in(state, seat) if other != seat]
        return others[0 if state.clockwise else -1]

    def _under_way(self, state: NinetyNine) -> bool:
        return state.laid > 0

    def _correct(self, state: NinetyNine, correction: c.Correction, tell: Tell) -> NinetyNine:
        if not isinstance(correction, c.SetTotal):
            return super()._correct(state, correction, tell)
        lowest = _LOWEST_TOTAL if self.house["below-zero"] == "yes" else 0
        if not lowest <= correction.total <= LIMIT:
            raise Refusal(f"The total cannot be {'above 99' if correction.total > 0 else 'so low'}.")
        tell(Corrected(correction))
        return replace(state, total=correction.total, trusting=True)
