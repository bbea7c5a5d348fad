"""Gin Rummy: make melds, and knock with ten or less left over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.commands import Correction, Move, Pass
from accessible_cards.kits.melds.arranging import Arrangement, Search, arrange
from accessible_cards.kits.melds.rules import MeldRules
from accessible_cards.kits.melds.state import Finish, Melding, Told
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Public, Tell

HAND_SIZE = 10
MOST_TO_KNOCK = 10
BONUS = 25
LAST_OF_THE_STOCK = 2
_WARNINGS = (4, 1, 0)


@dataclass(frozen=True, kw_only=True)
class Gin(Melding):
    passes: int = 0
    """Of the first face-up card."""
    knocked_with: int = 0
    gins: tuple[int, ...] = ()
    """Who went gin, each time."""
    undercuts: tuple[int, ...] = ()

    @property
    def first_card_on_offer(self) -> bool:
        return not self.begun and self.passes < 2


class Knock(Finish):
    WORDS = "knock"


class GoGin(Knock):
    WORDS = "gin"


class Knocks(Told):
    WORDS = "knocks with"

    def words(self, names: Sequence[str] = ()) -> str:
        return super().words(names).replace("knocks with zero", "gin").removesuffix(" with")


class LaysOff(Move):
    WORDS = "lays off"


class NoKnock(Correction):
    WORDS = "nobody knocked"


class Passed(Public):
    seat: int


class Knocked(Public):
    seat: int
    points: int


class StockLow(Public):
    draws: int


class RanOut(Public): ...


class HandScored(Public):
    seat: int
    knocker: int
    knocked_with: int
    held: int
    points: int
    score: int


def lay_offs(knockers: Arrangement) -> tuple[Cards, ...]:
    """Each group of cards that could go on these melds: the fourth of a set, or more at one end of a run."""
    groups: list[Cards] = []
    for meld in knockers.melds:
        low, high = meld.cards[0], meld.cards[-1]
        if meld.is_run:
            for ranks in (range(low.rank - 1, 0, -1), range(high.rank + 1, Rank.KING + 1)):
                groups += accumulate((Card(Rank(rank), low.suit),) for rank in ranks)
        elif len(meld.cards) < len(Suit):
            groups += ((Card(low.rank, suit),) for suit in (*Suit, None))
    return tuple(groups)


def as_knocked(cards: Cards) -> Arrangement:
    """Of the ways that leave least, the one that gives fewest places to lay off."""

    def openings(hand: Arrangement) -> int:
        return len({group[0] for group in lay_offs(hand) if group[0].suit} - {*cards})

    return min(Search(cards).best_ways(), key=openings)


class GinRules(MeldRules[Gin]):
    state_type = Gin
    NEEDS_EVERYONE = True

    def most_left_over(self, state: Gin) -> int:
        """Two of each rank from nine to king."""
        return 98

    def fresh_round(self, state: Gin) -> Gin:
        return super().fresh_round(replace(state, size=HAND_SIZE, passes=0, knocked_with=0))

    def play(self, state: Gin, seat: int, move: Move, tell: Tell) -> Gin:
        if not (isinstance(move, Pass) and state.first_card_on_offer):
            return super().play(state, seat, move, tell)
        self.expect_turn(state, seat)
        tell(Passed(seat))
        return replace(state, passes=state.passes + 1, turn=self.next_turn(state, seat))

    def what_to_do(self, state: Gin) -> str:
        if state.begun:
            return super().what_to_do(state)
        return f"Say take, for the {state.pile[-1].words}, or say pass." if state.first_card_on_offer else "Say draw."

    def draw(self, state: Gin, seat: int, tell: Tell) -> Gin:
        if state.first_card_on_offer:
            raise Refusal(f"Nobody draws until both have passed the first card. {self.what_to_do(state)}", public=True)
        state = super().draw(state, seat, tell)
        if (draws := state.stock - LAST_OF_THE_STOCK) in _WARNINGS:
            tell(StockLow(draws))
        return state

    def take(self, state: Gin, seat: int, named: Card | None, tell: Tell) -> Gin:
        if not (state.begun or state.first_card_on_offer):
            raise Refusal("You have both passed that card, so draw.", public=True)
        return replace(super().take(state, seat, named, tell), must_keep=state.pile[-1])

    def after_discard(self, state: Gin, seat: int, tell: Tell) -> Gin:
        if state.stock > LAST_OF_THE_STOCK:
            return replace(state, turn=self.next_turn(state, seat))
        return self.nobody_scores(state, tell)

    def nobody_scores(self, state: Gin, tell: Tell) -> Gin:
        tell(RanOut())
        return self.end_round(state, tell)

    def finish(self, state: Gin, seat: int, card: Card, kept: Cards, tell: Tell) -> Gin:
        return self.knock(self.discard(state, seat, card, tell), seat, Knocks(cards=kept), tell)

    def knock(self, state: Gin, seat: int, knocks: Knocks, tell: Tell) -> Gin:
        hand = as_knocked(knocks.cards)
        points = hand.points if knocks.points is None else knocks.points
        if points > MOST_TO_KNOCK:
            raise Refusal(f"That leaves {points}, and a knock needs {MOST_TO_KNOCK} or less.")
        tell(Knocked(seat, points))
        state = self.lay_down(state, seat, hand, tell) if knocks.cards else state
        other = self.next_turn(state, seat)
        return replace(state, ended_by=seat, knocked_with=points, to_tally=(other,), turn=other)

    def arranged(self, state: Gin, seat: int, cards: Cards) -> Arrangement:
        """Nothing is laid off on gin."""
        if state.ended_by is None or seat == state.ended_by:
            return as_knocked(cards)
        knockers = as_knocked(state.shown[state.ended_by])
        return arrange(cards, lay_offs=lay_offs(knockers) if knockers.left else ())

    def count(self, state: Gin, seat: int, points: int, tell: Tell) -> Gin:
        knocker, knocked_with = state.ended_by, state.knocked_with
        assert knocker is not None
        if not knocked_with:
            scorer, won, state = knocker, points + BONUS, replace(state, gins=(*state.gins, knocker))
        elif points > knocked_with:
            scorer, won = knocker, points - knocked_with
        else:
            scorer, won, state = seat, knocked_with - points + BONUS, replace(state, undercuts=(*state.undercuts, seat))
        state = self.scored(state, scorer, state.scores[scorer] + won)
        tell(HandScored(scorer, knocker, knocked_with, points, won, state.scores[scorer]))
        state = self.end_if_won(state, tell)
        return state if state.over else self.end_round(state, tell)

    def end_if_won(self, state: Gin, tell: Tell) -> Gin:
        return self.win(state, self.leaders(state), tell) if max(state.scores) >= int(self.house["target"]) else state

    def leaders(self, state: Gin) -> list[int]:
        scores = {seat: state.scores[seat] for seat in self.everyone_in(state)}
        return [seat for seat, score in scores.items() if score == max(scores.values())]

    def feats(self, state: Gin, seat: int) -> dict[str, int]:
        return {"gins": state.gins.count(seat), "undercuts": state.undercuts.count(seat)}
