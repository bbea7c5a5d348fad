"""99: lay a card and add it to the total, which may reach 99 but never pass it."""

from dataclasses import dataclass, replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card
from accessible_cards.english import number_words
from accessible_cards.games.ninety_nine.powers import LIMIT, Sums
from accessible_cards.kits.direction import Skipped, next_round_the_table
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Miscalled, Public, Tell
from accessible_cards.table.kit.rules import House, Rules, State, changed
from accessible_cards.table.kit.seats import Seats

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


class LayAs(c.Lay):
    """A card with what its player chose for it to add."""

    adds: int = 0

    @property
    def choice(self) -> str:
        return {10: "plus", -10: "minus"}.get(self.adds) or f"as {number_words(self.adds)}"

    def words(self, names: object = ()) -> str:
        return f"{self.card.words} {self.choice}"

    def mended(self, part: c.Command) -> c.Command:
        """A "no, eleven" or "no, minus" changes only the choice."""
        tens = abs(self.adds) == 10
        choices = {Plus(): 10, Minus(): -10} if tens else {c.Number(11): 11, c.Number(1): 1}
        return next((replace(self, adds=adds) for said, adds in choices.items() if said == part), part)


class Plus(c.Move):
    """The answer, when a card may go either way."""

    WORDS = "plus"


class Minus(c.Move):
    WORDS = "minus"


class NinetyNineRules(Rules[NinetyNine]):
    state_type = NinetyNine
    LIFE_ENDS_ROUND = True

    def __init__(self, seats: Seats, house: House) -> None:
        super().__init__(seats, house)
        self.sums = Sums(house)

    def ways_to_lay(self, card: Card) -> tuple[c.Lay, ...]:
        ways = self.sums.ways[card.rank]
        return tuple(LayAs(card, adds=adds) for adds in ways) if ways[1:] else (c.Lay(card),)

    def total_after(self, total: int, move: c.Lay) -> int:
        """A card that is laid without its choice adds the least that it can."""
        rank, ways = move.card.rank, self.sums.ways[move.card.rank]
        return self.sums.after(total, rank, move.adds if isinstance(move, LayAs) and move.adds in ways else ways[0])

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
        total, power = self.total_after(state.total, move), self.sums.power[move.card.rank]
        called, ways = move.total, self.sums.ways[move.card.rank]
        if isinstance(move, LayAs) and move.adds not in (0, *ways):
            called = self.sums.added(state.total, move.adds)
        if total > LIMIT:
            raise Refusal(f"That would make {total}.", way_on=f"Still {state.total}. Lay another, or say can't go.")
        chosen = move.adds if isinstance(move, LayAs) and ways[1:] and move.adds in ways else 0
        tell(Laid(seat, move.card, total, power.reverses and len(self.still_in(state, 0)) > 2, chosen))
        clockwise = not state.clockwise if power.reverses else state.clockwise
        state = replace(state, total=total, clockwise=clockwise, pile=(*state.pile, move.card), laid=state.laid + 1)
        if len(state.pile) > cards_to_draw(state):
            tell(PileTurnedOver())
            state = replace(state, pile=())
        if called not in (None, total):
            tell(Miscalled(called or 0, total))
        turn = self.next_turn(state, seat)
        if power.skips:
            tell(Skipped(turn))
            turn = self.next_turn(state, turn)
        return replace(state, turn=turn)

    def next_turn(self, state: NinetyNine, seat: int) -> int:
        return next_round_the_table(self.still_in(state, seat), seat, clockwise=state.clockwise)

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
    chosen: int
    """What it added, if its player had a choice."""


class Stuck(Public):
    seat: int


class PileTurnedOver(Public): ...
