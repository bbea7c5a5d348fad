"""Snip Snap Snorum: match the card just laid, and whoever laid it loses lives."""

from dataclasses import dataclass, replace

from accessible_cards import commands as c
from accessible_cards.cards import Card
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Public, Tell
from accessible_cards.table.kit.rules import Rules, State, changed

HAND_SIZE = 5
CRIES = ("", "snip", "snap", "snorum")
SNORUM = 3


@dataclass(frozen=True, kw_only=True)
class Snorum(State):
    matches: int = 0
    """How many cards in a row have matched: 1 after a snip. It is also the lives that the last match cost."""
    last_seat: int = 0
    top_given: bool = False
    """For the referee: it was told the top card, and not who laid it."""
    unheard: bool = False
    """For the referee: the last card was not called, so nothing is known to match it."""
    had_snorum: bool = False
    cry: int = 0
    """The cry just made, kept into the next round so that its echo is known."""


class Cry(c.Move):
    matches: int
    card: Card | None = None

    def words(self, names: object = ()) -> str:
        return f"{self.card.words}, {CRIES[self.matches]}" if self.card else CRIES[self.matches]


class Laid(Public):
    seat: int
    card: Card
    matches: int


class RoundOver(Public):
    had_snorum: bool


class SnorumRules(Rules[Snorum]):
    state_type = Snorum

    def fresh_round(self, state: Snorum) -> Snorum:
        return replace(state, counts=self.cards_each(state, HAND_SIZE), matches=0, had_snorum=False, unheard=False)

    def _winners_wanted(self) -> int:
        return int(self.house["winners"])

    def play(self, state: Snorum, seat: int, move: c.Move, tell: Tell) -> Snorum:
        self.expect_turn(state, seat)
        if not isinstance(move, c.Lay):
            raise Refusal("Any card can be laid in this game. Name one.", public=True)
        card = move.card
        matched = bool(state.pile) and state.pile[-1].rank is card.rank and not state.unheard
        matches = min(state.matches + 1, SNORUM) if matched else 0
        tell(Laid(seat, card, matches))
        caught = self.still_in(state, seat)[-2] if state.top_given else state.last_seat
        state = replace(
            state,
            pile=(*state.pile, card),
            counts=changed(state.counts, seat, max(state.counts[seat] - 1, 0)),
            matches=matches,
            cry=matches,
            last_seat=seat,
            unheard=False,
            top_given=False,
            had_snorum=state.had_snorum or matches == SNORUM,
        )
        if matches and self.is_in(state, caught):
            state = self.lose_lives(state, (caught,), matches, tell)
        elif matches:
            left_on = tuple((s, max(lives - matches * (s == caught), 0)) for s, lives in state.company.left_on)
            state = replace(state, company=replace(state.company, left_on=left_on))
        return state if state.over else self.go_on(state, self.still_in(state, seat), tell)

    def without(self, state: Snorum, seat: int, tell: Tell) -> Snorum:
        return self.go_on(state, self.still_in(state, self.seats.right_of(state.turn)), tell)

    def go_on(self, state: Snorum, order: tuple[int, ...], tell: Tell) -> Snorum:
        if holding := [seat for seat in order if state.counts[seat]]:
            return replace(state, turn=holding[0])
        tell(RoundOver(state.had_snorum))
        return self.next_round(state, tell)
