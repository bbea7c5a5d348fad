"""The rules of Whist."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from accessible_cards.cards import Card, Rank, Suit
from accessible_cards.commands import Correction, Move
from accessible_cards.kits.tricks.rules import TrickRules, Tricks
from accessible_cards.table.kit.events import Public, Tell

TRICKS = 13
BOOK = 6
_ROTATION = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, None)


@dataclass(frozen=True, kw_only=True)
class Whist(Tricks):
    trumps_known: bool = False
    turned: Card | None = None
    """The dealer's last card."""
    outcomes: tuple[tuple[int, int], ...] = ()
    """For each deal, a seat of the side that won it, and their tricks."""
    last_told: tuple[tuple[int, int], ...] = ()
    """For the referee: the seat and figure by which the last deal was scored, if it was by one alone."""


class SetTrumps(Correction):
    suit: Suit | None = None

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{self.suit.word} are trumps" if self.suit else "no trumps"


class OfTrumps(Move):
    WORDS = "{rank} of trumps"
    rank: Rank


class TrumpsAre(Public):
    suit: Suit | None


class TurnedUp(Public):
    dealer: int
    card: Card


class Recounted(Public):
    state: Whist


class Scored(Public):
    seat: int
    tricks: int
    scores: tuple[int, ...]


class WhistRules(TrickRules[Whist]):
    state_type = Whist
    NEEDS_EVERYONE = True

    def fresh_round(self, state: Whist) -> Whist:
        rotating = self.house["trumps"] == "rotate"
        trumps = _ROTATION[state.deal % len(_ROTATION)] if rotating else None
        return replace(super().fresh_round(state), trumps=trumps, trumps_known=rotating, turned=None)

    def next_round(self, state: Whist, tell: Tell, dealer: int | None = None) -> Whist:
        state = super().next_round(state, tell, dealer)
        if state.trumps_known:
            tell(TrumpsAre(state.trumps))
        return state

    def all_played(self, state: Whist, tell: Tell) -> Whist:
        return self.score(state, 0, state.tricks_of(self.seats.side(0)), tell)

    def score(self, state: Whist, seat: int, tricks: int, tell: Tell) -> Whist:
        """From the tricks of either side."""
        if tricks <= BOOK:
            seat, tricks = self.seats.left_of(seat)[0], TRICKS - tricks
        state = self.scored(state, seat, state.scores[seat] + tricks - BOOK)
        tell(Scored(seat, tricks, state.scores))
        state = self.end_if_won(replace(state, outcomes=(*state.outcomes, (seat, tricks)), reckoning=False), tell)
        return state if state.over else self.next_round(state, tell)

    def end_if_won(self, state: Whist, tell: Tell) -> Whist:
        return self.win(state, self.leaders(state), tell) if max(state.scores) >= int(self.house["target"]) else state

    def leaders(self, state: Whist) -> Sequence[int]:
        return [seat for seat in self.everyone_in(state) if state.scores[seat] == max(state.scores)]

    def feats(self, state: Whist, seat: int) -> Mapping[str, int]:
        side = self.seats.side(seat)
        return {"most_tricks": max((n if won in side else TRICKS - n for won, n in state.outcomes), default=0)}
