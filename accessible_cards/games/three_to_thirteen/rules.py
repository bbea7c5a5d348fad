"""3 to 13: each round deals one more card, and the rank that matches the number dealt is wild."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.commands import Correction, Move
from accessible_cards.english import listed
from accessible_cards.kits.melds.arranging import arrange
from accessible_cards.kits.melds.rules import MeldRules
from accessible_cards.kits.melds.state import Finish, Melding, Told
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Public, RoundBegun, Tell, ignore

FIRST_SIZE = 3
MOST_ROUNDS = 11
MOST_PACKS = 3


@dataclass(frozen=True, kw_only=True)
class Thirteen(Melding):
    scored_rounds: int = 0
    """`round` counts misdeals too."""
    worst: int = 0
    """The most that anyone has scored this round, which is the score of whoever missed it."""
    outs: tuple[int, ...] = ()
    """Who went out first, each time."""


class GoOut(Finish):
    WORDS = "out"


class IsOut(Told):
    WORDS = "is out"

    def words(self, names: Sequence[str] = ()) -> str:
        return super().words(names) if self.seat is not None else GoOut.WORDS


class AreOut(Move):
    """With none named, everyone who is still to be counted."""

    seats: tuple[int, ...] = ()

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{listed(names[seat] for seat in self.seats)} are out" if self.seats else "everyone's out"


class SetRound(Correction):
    WORDS = "round {number}"
    number: int


class Dealt(RoundBegun):
    number: int
    size: int
    packs: int
    """0 if they are as they were."""


class WentOut(Public):
    seat: int
    first: bool


class Tallied(Public):
    seat: int
    points: int
    score: int


class MissedRound(Tallied): ...


class ThirteenRules(MeldRules[Thirteen]):
    state_type = Thirteen

    @property
    def rounds(self) -> int:
        return int(self.house["rounds"])

    def packs(self, state: Thirteen) -> int:
        return packs_for(len(self.everyone_in(state)))

    def fresh_round(self, state: Thirteen) -> Thirteen:
        size = FIRST_SIZE + state.scored_rounds
        return super().fresh_round(replace(state, size=size, wild=Rank(size), worst=0))

    def next_round(self, state: Thirteen, tell: Tell, dealer: int | None = None) -> Thirteen:
        after = super().next_round(state, ignore, dealer)
        self.call_round(after, tell, packs=after.packs != state.packs or not state.round)
        return after

    def call_round(self, state: Thirteen, tell: Tell, *, packs: bool = False) -> None:
        tell(Dealt(state.dealer, state.round, state.scored_rounds + 1, state.size, state.packs * packs))

    def finish(self, state: Thirteen, seat: int, card: Card, kept: Cards, tell: Tell) -> Thirteen:
        hand = arrange(kept, state.wild)
        if hand.left:
            raise Refusal(f"That leaves {hand.points}. To go out, every card but your discard must be in a meld.")
        state = self.discard(state, seat, card, tell)
        tell(WentOut(seat, state.ended_by is None))
        if state.ended_by is None:
            state = self.lay_down(replace(state, ended_by=seat, outs=(*state.outs, seat)), seat, hand, tell)
        return self.after_discard(state, seat, tell)

    def after_discard(self, state: Thirteen, seat: int, tell: Tell) -> Thirteen:
        """Once someone is out, the others have one more turn each."""
        turn = self.next_turn(state, seat)
        return self.count_the_others(state, turn) if turn == state.ended_by else replace(state, turn=turn)

    def count_the_others(self, state: Thirteen, out: int) -> Thirteen:
        others = self.still_in(state, out)[:-1]
        return replace(state, to_tally=others, turn=others[0])

    def count(self, state: Thirteen, seat: int, points: int, tell: Tell) -> Thirteen:
        state = self.scored(replace(state, worst=max(state.worst, points)), seat, state.scores[seat] + points)
        tell(Tallied(seat, points, state.scores[seat]))
        return state if state.to_tally else self.after_scoring(state, tell)

    def after_scoring(self, state: Thirteen, tell: Tell) -> Thirteen:
        for seat in self.everyone_in(state):
            if not self.is_playing(state, seat):
                state = self.scored(state, seat, state.scores[seat] + state.worst)
                tell(MissedRound(seat, state.worst, state.scores[seat]))
        if state.scored_rounds + 1 == self.rounds:
            return self.win(state, self.leaders(state), tell)
        return self.end_round(replace(state, scored_rounds=state.scored_rounds + 1), tell)

    def leaders(self, state: Thirteen) -> list[int]:
        scores = {seat: state.scores[seat] for seat in self.everyone_in(state)}
        return [seat for seat, score in scores.items() if score == min(scores.values())]

    def feats(self, state: Thirteen, seat: int) -> dict[str, int]:
        return {"first_out": state.outs.count(seat)}


def packs_for(players: int) -> int:
    return 1 if players <= 2 else 2 if players <= 5 else MOST_PACKS
