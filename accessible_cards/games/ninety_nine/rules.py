"""99: lay a card and add it to the total, which may reach 99 but never pass it."""

from dataclasses import dataclass, replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Miscalled, Public, Tell
from accessible_cards.table.kit.rules import House, Rules, State, changed

LIMIT = 99
HAND_SIZE = 3


@dataclass(frozen=True, kw_only=True)
class NinetyNine(State):
    total: int = 0
    clockwise: bool = True
    laid: int = 0
    """Cards laid this round."""
    last_seat: int | None = None
    """For the referee: who laid last, unless the turn has been moved since."""
    guesses: tuple[int, ...] = ()
    """For the referee: places in the pile where only the total was called, and several cards could have made it."""


def total_after(total: int, rank: Rank, house: House) -> int:
    if rank in (Rank.THREE, Rank.FOUR):
        return total
    if rank is Rank.NINE:
        return LIMIT
    if rank is Rank.TEN:
        return total - 10 if house["below-zero"] == "yes" else max(total - 10, 0)
    # An ace adds 1, a picture 10, and any other card its number.
    return total + min(rank.value, 10)


class NinetyNineRules(Rules[NinetyNine]):
    state_type = NinetyNine
    LIFE_ENDS_ROUND = True

    def fresh_round(self, state: NinetyNine) -> NinetyNine:
        """Three cards for each player still in. A round starts at 0, and clockwise."""
        return replace(
            state, counts=self.cards_each(state, HAND_SIZE), total=0, clockwise=True, laid=0, last_seat=None, guesses=()
        )

    def play(self, state: NinetyNine, seat: int, move: c.Move, tell: Tell) -> NinetyNine:
        """Lay a card, or lose a life."""
        self.expect_turn(state, seat)
        if isinstance(move, c.Lay):
            return self._lay(state, seat, move, tell)
        if isinstance(move, c.CannotGo):
            tell(Stuck(seat))
            return self.lose_lives(state, (seat,), 1, tell)
        raise Refusal("That is not a move in 99. Name a card, or say can't go.", public=True)

    def _lay(self, state: NinetyNine, seat: int, move: c.Lay, tell: Tell) -> NinetyNine:
        total = total_after(state.total, move.card.rank, self.house)
        if total > LIMIT:
            raise Refusal(f"That would make {total}.", way_on=f"Still {state.total}. Lay another, or say can't go.")
        reverses = move.card.rank is Rank.FOUR
        tell(Laid(seat, move.card, total, reverses and len(self.still_in(state, 0)) > 2))
        clockwise = not state.clockwise if reverses else state.clockwise
        state = replace(state, total=total, clockwise=clockwise, pile=(*state.pile, move.card), laid=state.laid + 1)
        if len(state.pile) > cards_to_draw(state):
            tell(PileTurnedOver())
            state = replace(state, pile=())
        if move.total not in (None, total):
            tell(Miscalled(move.total or 0, total))
        return replace(state, turn=self.next_turn(state, seat))

    def next_turn(self, state: NinetyNine, seat: int) -> int:
        """With two players the other one goes next, whichever way play is going."""
        others = [other for other in self.still_in(state, seat) if other != seat]
        return others[0 if state.clockwise else -1]

    def dealt_in(self, state: NinetyNine, seat: int) -> NinetyNine:
        """Someone who missed the deal takes three cards from the pack."""
        return replace(state, counts=changed(state.counts, seat, HAND_SIZE))


def cards_to_draw(state: NinetyNine) -> int:
    return len(PACK) - sum(state.counts)


class Adds(c.Move):
    """Said of the total, so "add ten" is a picture."""

    WORDS = "add {number}"
    number: int


class Laid(Public):
    seat: int
    card: Card
    total: int
    reverses: bool


class Stuck(Public):
    seat: int


class PileTurnedOver(Public): ...
