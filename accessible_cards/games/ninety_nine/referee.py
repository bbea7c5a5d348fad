"""99 with real cards, where often only the total is called."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards
from accessible_cards.english import figure
from accessible_cards.games.ninety_nine.rules import LIMIT, Laid, NinetyNine, cards_to_draw
from accessible_cards.table.kit.dialogue import Refusal, offer
from accessible_cards.table.kit.events import Corrected, Event, Public, Tell
from accessible_cards.table.kit.referee import Referee

_LOWEST_TOTAL = -999


class LayUnnamed(c.Move):
    """One of several cards with the same effect. `card` stands in for it."""

    WORDS = "{total}"
    card: Card
    total: int


class TotalCalled(Public):
    seat: int
    total: int


def named_cards(state: NinetyNine) -> Cards:
    return tuple(card for place, card in enumerate(state.pile) if place not in state.guesses)


class NinetyNineReferee(Referee[NinetyNine]):
    def _play(self, state: NinetyNine, seat: int, move: c.Move, tell: Tell) -> NinetyNine:
        def tell_total(event: Event) -> None:
            tell(TotalCalled(seat, event.total) if isinstance(event, Laid) else event)

        if isinstance(move, LayUnnamed):
            state = replace(state, guesses=(*state.guesses, len(state.pile)))
            after = self.rules.play(state, seat, c.Lay(move.card), tell_total)
        else:
            after = self.rules.play(state, seat, move, tell)
        # Real families turn the pile over when it suits them, so only the first pass can be checked.
        if isinstance(move, c.Lay) and state.laid <= cards_to_draw(state):
            self._expect_unseen(state, named_cards(state), move.card, c.Said(move, seat))
        if isinstance(move, c.CannotGo) and state.total + 10 <= LIMIT:
            question = offer("Lose the life anyway?", c.Said(c.LoseLives((seat,))))
            raise Refusal(f"Every card goes on {figure(state.total)}.", offer=question)
        return after if after.pile else replace(after, guesses=())

    def under_way(self, state: NinetyNine) -> bool:
        return state.laid > 0

    def _correct(self, state: NinetyNine, correction: c.Correction, tell: Tell) -> NinetyNine:
        if not isinstance(correction, c.SetTotal):
            return super()._correct(state, correction, tell)
        lowest = _LOWEST_TOTAL if self.rules.house["below-zero"] == "yes" else 0
        if not lowest <= correction.total <= LIMIT:
            raise Refusal(f"The total cannot be {'above 99' if correction.total > 0 else 'so low'}.")
        tell(Corrected(correction))
        return replace(state, total=correction.total, trusting=True)
