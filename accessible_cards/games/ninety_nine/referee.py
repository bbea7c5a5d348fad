"""99 with real cards, where often only the total is called."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.english import figure
from accessible_cards.games.ninety_nine.powers import LIMIT
from accessible_cards.games.ninety_nine.rules import Laid, LayAs, NinetyNine, NinetyNineRules, cards_to_draw
from accessible_cards.kits.direction import SetDirection
from accessible_cards.table.kit.dialogue import Echo, Refusal, offer
from accessible_cards.table.kit.events import Corrected, Event, Public, Tell
from accessible_cards.table.kit.referee import Referee

_LOWEST_TOTAL = -999


class LayUnnamed(c.Move):
    """One of several cards with the same effect. `card` stands in for it."""

    WORDS = "{total}"
    card: Card
    total: int
    adds: int = 0


class Reverse(c.Move):
    WORDS = "reverse"


class TotalCalled(Public):
    seat: int
    total: int


def named_cards(state: NinetyNine) -> Cards:
    return tuple(card for place, card in enumerate(state.pile) if place not in state.guesses)


class NinetyNineReferee(Referee[NinetyNine]):
    rules: NinetyNineRules

    def _play(self, state: NinetyNine, seat: int, move: c.Move, tell: Tell) -> NinetyNine:
        def tell_total(event: Event) -> None:
            tell(TotalCalled(seat, event.total) if isinstance(event, Laid) else event)

        if state.adrift and isinstance(move, c.Lay | LayUnnamed):
            after = self._play(replace(state, total=0, adrift=False), seat, move, tell)
            return replace(after, total=state.total, adrift=True)
        if isinstance(move, LayUnnamed):
            state = replace(state, guesses=(*state.guesses, len(state.pile)))
            after = self.rules.play(state, seat, LayAs(move.card, adds=move.adds), tell_total)
        else:
            after = self.rules.play(state, seat, move, tell)
        # Real families turn the pile over when it suits them, so only the first pass can be checked.
        if isinstance(move, c.Lay) and state.laid <= cards_to_draw(state):
            self._expect_unseen(state, named_cards(state), move.card, c.Said(move, seat))
        if (
            isinstance(move, c.CannotGo)
            and not state.adrift
            and all(self.rules.sums.goes(state.total, r) for r in Rank)
        ):
            question = offer(f"Does {self.seats.name(seat)} lose the life anyway?", c.Said(c.LoseLives((seat,))))
            raise Refusal(f"Every card goes on {figure(state.total)}.", offer=question)
        after = replace(after, last_seat=seat) if after.laid else after
        return after if after.pile else replace(after, guesses=())

    def _unheard(self, state: NinetyNine, tell: Tell) -> NinetyNine:
        return replace(self._passed_on(state), last_seat=state.turn, trusting=True, adrift=True)

    def _turned(self, state: NinetyNine, correction: SetDirection, tell: Tell) -> NinetyNine:
        """The turn goes to the other side of whoever laid last."""
        powers = [self.rules.sums.power[card.rank] for card in named_cards(state)[-1:]]
        just_turned = state.last_seat is not None and any(power.reverses for power in powers)
        if correction.clockwise == state.clockwise or (correction.clockwise is None and just_turned):
            raise Echo(f"Yes, {SetDirection(state.clockwise).words()}. {self.seats.turn_of(state.turn)}")
        state = replace(state, clockwise=not state.clockwise)
        tell(Corrected(SetDirection(state.clockwise)))
        if state.last_seat is None:
            return state
        turn = self.rules.next_turn(state, state.last_seat)
        return replace(state, turn=self.rules.next_turn(state, turn) if any(each.skips for each in powers) else turn)

    def under_way(self, state: NinetyNine) -> bool:
        return state.laid > 0

    def _correct(self, state: NinetyNine, correction: c.Correction, tell: Tell) -> NinetyNine:
        if isinstance(correction, SetDirection):
            return self._turned(state, correction, tell)
        if isinstance(correction, c.SetTurn):
            state = replace(state, last_seat=None)
        if not isinstance(correction, c.SetTotal):
            return super()._correct(state, correction, tell)
        lowest = _LOWEST_TOTAL if self.rules.sums.below_zero else 0
        if not lowest <= correction.total <= LIMIT:
            raise Refusal(f"The total cannot be {'above 99' if correction.total > 0 else 'so low'}.")
        tell(Corrected(correction))
        return replace(state, total=correction.total, trusting=True)
