"""What all the games' rules share. One set of rules serves dealt and real cards alike.

Rules see only what the whole table sees, and refuse only what is provably impossible. States never change:
each method returns a new one, and reports what happened through `tell`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, NamedTuple, TypeVar

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards
from accessible_cards.english import counted
from accessible_cards.table.dialogue import Echo, Refusal, overruling
from accessible_cards.table.events import Corrected, LivesLost, RoundBegun, ScoreChanged, Tell, Won
from accessible_cards.table.seats import Seats

House = Mapping[str, str]
MOST_LIVES = 99
T = TypeVar("T")


def changed(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


@dataclass(frozen=True, kw_only=True)
class State:
    """The field names of this class and its subclasses are the save format. New fields need defaults."""

    scores: tuple[int, ...]
    dealer: int
    turn: int
    round: int = 0
    winners: tuple[int, ...] = ()
    pile: Cards = ()
    total: int | None = None
    counts: tuple[int, ...] = ()
    """How many cards each player holds, where the table can tell."""
    back_pegs: tuple[int, ...] = ()
    trusting: bool = False
    """A correction has spoilt this round's card counting, so those checks are off."""
    just_dealt: bool = False
    """A round has just ended, so "new round" only agrees."""


class Feats(NamedTuple):
    skunks_given: int = 0
    skunked: bool = False
    best_hand: int = 0


S = TypeVar("S", bound=State)


class Rules(ABC, Generic[S]):
    state_type: type[S]
    LIFE_ENDS_ROUND: ClassVar[bool] = False

    def __init__(self, seats: Seats, house: House) -> None:
        self.seats = seats
        self.house = house
        self.lives = int(house.get("lives", 0))

    @abstractmethod
    def _fresh_round(self, state: S) -> S:
        """Clear away the last round. The dealer, the turn and the pile are already set."""

    @abstractmethod
    def _play(self, state: S, seat: int, move: c.Move, tell: Tell) -> S: ...

    def start(self, dealer: int, tell: Tell) -> S:
        blank = self.state_type(scores=(self.lives,) * len(self.seats), dealer=dealer, turn=dealer)
        return replace(self.next_round(blank, tell, dealer), just_dealt=False)

    def play(self, state: S, seat: int, move: c.Move, tell: Tell) -> S:
        return self._play(replace(state, just_dealt=False) if state.just_dealt else state, seat, move, tell)

    def automatic(self, state: S) -> c.Move | None:
        """A move that the table makes by itself, such as counting a hand."""
        return None

    def speaker(self, state: S, move: c.Move) -> int | None:
        """Whose move it is when nobody is named, if not the player's in turn."""
        return None

    def feats(self, state: S, seat: int) -> Feats:
        return Feats()

    def is_in(self, state: S, seat: int) -> bool:
        return not self.lives or state.scores[seat] > 0

    def still_in(self, state: S, after: int) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats.left_of(after) if self.is_in(state, seat))

    def next_round(self, state: S, tell: Tell, dealer: int | None = None) -> S:
        dealer = self._next_dealer(state) if dealer is None else dealer
        tell(RoundBegun(dealer, state.round + 1))
        turn = self.still_in(state, dealer)[0]
        state = replace(state, dealer=dealer, turn=turn, round=state.round + 1, pile=(), trusting=False)
        return self._fresh_round(replace(state, just_dealt=True))

    def _next_dealer(self, state: S) -> int:
        return self.still_in(state, state.dealer)[0]

    def expect_turn(self, state: S, seat: int) -> None:
        if not self.is_in(state, seat):
            raise Refusal(f"{self.seats.does(seat, 'is')} out. {self.seats.turn_of(state.turn)}", public=True)
        if seat != state.turn:
            raise Refusal(f"It is {self.seats.whose(state.turn)} turn, not {self._theirs(seat)}.", public=True)

    def _theirs(self, seat: int) -> str:
        return "yours" if seat == self.seats.you else self.seats.whose(seat)

    def expect_unseen(self, state: S, seen: Cards, card: Card, said: c.Said) -> None:
        """Refuse a card that one pack cannot hold, but let the table overrule: the earlier one may be wrong."""
        if state.trusting:
            return
        if card.suit and card in seen:
            reason = f"The {card.words} has been seen already."
        elif sum(other.rank is card.rank for other in seen) >= 4:
            reason = f"All four {card.rank.plural} have been seen already."
        else:
            return
        raise Refusal(reason, offer=overruling(said))

    def lose_lives(self, state: S, seats: Iterable[int], lives: int, tell: Tell) -> S:
        for seat in seats:
            lost = min(lives, state.scores[seat])
            state = replace(state, scores=changed(state.scores, seat, state.scores[seat] - lost))
            tell(LivesLost(seat, lost, state.scores[seat]))
        return self._after_score_change(state, tell)

    def win(self, state: S, winners: Iterable[int], tell: Tell) -> S:
        state = replace(state, winners=tuple(sorted(winners)))
        tell(Won(state.winners, state.scores))
        return state

    def _after_score_change(self, state: S, tell: Tell) -> S:
        left = self.still_in(state, state.dealer)
        return self.win(state, left, tell) if self.lives and len(left) <= self._winners_wanted() else state

    def _winners_wanted(self) -> int:
        return 1

    def _scored(self, state: S, seat: int, score: int) -> S:
        back_pegs = changed(state.back_pegs or (0,) * len(self.seats), seat, state.scores[seat])
        return replace(state, scores=changed(state.scores, seat, score), back_pegs=back_pegs)

    def correct(self, state: S, correction: c.Correction, tell: Tell) -> S:
        if isinstance(correction, c.NewRound):
            if not state.just_dealt:
                return replace(self.next_round(state, tell), just_dealt=False)
            tell(RoundBegun(state.dealer, state.round))
            return replace(state, just_dealt=False)
        after = self._correct(replace(state, just_dealt=False), correction, tell)
        if not after.winners and not self.is_in(after, after.turn):
            after = replace(after, turn=self.next_turn(after, after.turn))
        return after

    def next_turn(self, state: S, seat: int) -> int:
        return self.still_in(state, seat)[0]

    def _correct(self, state: S, correction: c.Correction, tell: Tell) -> S:
        match correction:
            case c.Trust():
                return replace(state, trusting=True)
            case c.SetTurn(seat):
                self._expect_in(state, seat)
                return replace(state, turn=seat)
            case c.SetDealer(seat):
                self._expect_in(state, seat)
                tell(Corrected(correction))
                turn = state.turn if self._under_way(state) else self.still_in(state, seat)[0]
                return replace(state, dealer=seat, turn=turn)
            case c.LoseLives(seats, lives) if self.lives:
                return self._outcome(state, seats, lives, tell)
            case c.AddPoints(seat, points) if self.lives and points < 0:
                return self._outcome(state, (seat,), -points, tell)
            case c.PutOut(seat) if self.lives:
                if not self.is_in(state, seat):
                    raise Echo(f"Yes, {self.seats.name(seat)} is out.")
                return self._outcome(state, (seat,), MOST_LIVES, tell)
            case c.AddPoints(seat, points) if not self.lives:
                return self._set_score(state, seat, state.scores[seat] + points, tell, added=points)
            case c.SetScore(seat, score):
                return self._set_score(state, seat, score, tell)
            case c.SetCardCount(seat, count) if state.counts:
                held = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')}"
                raise Echo(f"Yes, {held}.") if count == state.counts[seat] else Refusal(f"By the rules, {held}.")
        raise Refusal(self._why_not(correction))

    def _why_not(self, correction: c.Correction) -> str:
        name = self.seats.names[0]
        match correction:
            case c.LoseLives() | c.PutOut():
                return f"This game has no lives. To change a score, say something like: {name} has 20."
            case c.AddPoints():
                return f"This game has lives, not points. Say something like: {name} loses a life."
            case c.SetTotal():
                return "This game has no running total."
        return "I do not need to count the cards in this game."

    def _under_way(self, state: S) -> bool:
        return bool(state.pile)

    def _expect_in(self, state: S, seat: int) -> None:
        if not self.is_in(state, seat):
            name = self.seats.name(seat)
            raise Refusal(f"{name} is out. If that is wrong, say: {name} has one life.")

    def _outcome(self, state: S, seats: tuple[int, ...], lives: int, tell: Tell) -> S:
        for seat in seats:
            self._expect_in(state, seat)
        if lives < 1:
            raise Refusal("That would lose nothing. Say how many lives are lost.")
        if all(seat in seats and state.scores[seat] <= lives for seat in self.still_in(state, 0)):
            return self._all_would_be_out(state, tell)
        state = self.lose_lives(state, seats, lives, tell)
        return self.next_round(state, tell) if self.LIFE_ENDS_ROUND and not state.winners else state

    def _all_would_be_out(self, state: S, tell: Tell) -> S:
        raise Refusal("That would put everyone out. Someone must be left to win.")

    def _set_score(self, state: S, seat: int, score: int, tell: Tell, added: int = 0) -> S:
        self._expect_score(score)
        after = self._scored(state, seat, score)
        tell(ScoreChanged(seat, added, after.scores))
        return self._after_score_change(after, tell)

    def _expect_score(self, score: int) -> None:
        if score < 0:
            raise Refusal("A score cannot go below 0.")
        if self.lives and score > MOST_LIVES:
            raise Refusal(f"Nobody can have more than {MOST_LIVES} lives.")
