"""The rules of Hearts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Cards, Rank, Suit, without
from accessible_cards.kits.tricks.rules import TrickRules, Tricks
from accessible_cards.table.kit.events import Private, Public, Tell

QUEEN = Card(Rank.QUEEN, Suit.SPADES)
QUEENS_POINTS = 13
ALL_POINTS = 26
PASSED = 3
_LEFT_OUT = {3: (Card(Rank.TWO, Suit.DIAMONDS),), 4: (), 5: (Card(Rank.TWO, Suit.DIAMONDS), Card(Rank.TWO, Suit.CLUBS))}
_PLACES = {"left": 1, "right": -1, "across": 2}


def points(cards: Iterable[Card]) -> int:
    return sum(QUEENS_POINTS if card == QUEEN else card.suit is Suit.HEARTS for card in cards)


@cache
def pack_for(players: int) -> Cards:
    return without(PACK, _LEFT_OUT[players])


@dataclass(frozen=True, kw_only=True)
class Hearts(Tricks):
    left_out: Cards = ()
    passed: tuple[int, ...] = ()
    """With dealt cards: who has put three aside, in the order in which they lie there."""
    told: tuple[tuple[int, int], ...] = ()
    """For the referee: the seats whose points have been given, each with those points."""
    moons: tuple[int, ...] = ()
    """The seat, for each time that the moon was shot."""

    @property
    def way(self) -> str:
        """That cards are passed in this deal. Empty if they are not."""
        ways = ("left", "right", "across", "") if len(self.players) == 4 else ("left", "right", "")
        return ways[self.deal % len(ways)]

    def passes_to(self, seat: int) -> int:
        return self.players[(self.players.index(seat) + _PLACES[self.way]) % len(self.players)]

    @property
    def lowest_club(self) -> Card:
        return Card(Rank.THREE if len(self.players) == 5 else Rank.TWO, Suit.CLUBS)

    @property
    def broken(self) -> bool:
        return bool(points(self.gone))

    def points_of(self, seat: int) -> int:
        return points(card for trick in self.past if trick.taker == seat for card in trick.cards)


class PassCards(c.Move):
    WORDS = "pass {cards}"
    cards: Cards


class ShotTheMoon(c.Correction):
    WORDS = "{seat} shot the moon"
    SCORES = True
    seat: int

    def mended(self, part: c.Command) -> c.Command:
        return ShotTheMoon(part.seat) if isinstance(part, c.Name) else part


class Passed(Public):
    seat: int


class Gave(Private):
    cards: Cards
    to: int


class Got(Private):
    cards: Cards
    giver: int
    hand: Cards


class Broken(Public): ...


class NothingElse(Public):
    """With real cards: this is allowed only from a hand that the referee cannot see."""

    seat: int
    leading: bool


class Told(Public):
    shares: tuple[tuple[int, int], ...]


class Miscounted(Public):
    points: int


class Scored(Public):
    added: tuple[tuple[int, int], ...]
    scores: tuple[int, ...]
    moon: int | None
    absent: tuple[int, ...]


class HeartsRules(TrickRules[Hearts]):
    state_type = Hearts

    @property
    def fewest_playing(self) -> int:
        return 3

    def pack(self, players: int) -> Cards:
        return pack_for(players)

    def fresh_round(self, state: Hearts) -> Hearts:
        state = super().fresh_round(state)
        return replace(state, left_out=_LEFT_OUT[len(state.players)], leader=None, passed=(), told=())

    def under_way(self, state: Hearts) -> bool:
        return super().under_way(state) or bool(state.passed)

    def why_not(self, state: Hearts, hand: Cards, card: Card) -> str:
        if not (state.past or state.pile):
            return "" if card == state.lowest_club else f"The {state.lowest_club.words} leads."
        if reason := super().why_not(state, hand, card):
            return reason
        if not state.past and points([card]) and not all(points([each]) for each in hand):
            return "No heart or queen of spades goes on the first trick."
        leads_a_heart = not state.pile and card.suit is Suit.HEARTS
        if leads_a_heart and not state.broken and any(each.suit is not Suit.HEARTS for each in hand):
            return "A heart cannot be led until a heart or the queen of spades has been laid."
        return ""

    def _laid(self, state: Hearts, seat: int, card: Card, tell: Tell) -> Hearts:
        after = super()._laid(state, seat, card, tell)
        if points([card]) and not state.broken:
            tell(Broken())
        return after

    def all_played(self, state: Hearts, tell: Tell) -> Hearts:
        taken = {seat: state.points_of(seat) for seat in state.players}
        if sum(taken.values()) == ALL_POINTS:
            return self.score(state, taken, tell)
        tell(Miscounted(sum(taken.values())))
        return replace(state, reckoning=True, turn=self.untold(state)[0])

    def untold(self, state: Hearts) -> list[int]:
        return [seat for seat in self.seats.clockwise if seat in state.players and seat not in dict(state.told)]

    def score(self, state: Hearts, taken: Mapping[int, int], tell: Tell) -> Hearts:
        moon = next((seat for seat, each in taken.items() if each == ALL_POINTS), None)
        added = taken if moon is None else {seat: ALL_POINTS - each for seat, each in taken.items()}
        worst, everyone = max(added.values()), self.everyone_in(state)
        for seat in everyone:
            state = self.scored(state, seat, state.scores[seat] + added.get(seat, worst))
        absent = tuple(seat for seat in everyone if seat not in taken)
        tell(Scored(tuple((seat, added.get(seat, worst)) for seat in everyone), state.scores, moon, absent))
        state = replace(state, moons=state.moons if moon is None else (*state.moons, moon), reckoning=False, told=())
        return self.win(state, self.leaders(state), tell) if self._reached(state) else self.next_round(state, tell)

    def _reached(self, state: Hearts) -> bool:
        return max(state.scores[seat] for seat in self.everyone_in(state)) >= int(self.house["target"])

    def end_if_won(self, state: Hearts, tell: Tell) -> Hearts:
        """A deal that has begun is played to its end."""
        ends = self._reached(state) and not self.under_way(state)
        return self.win(state, self.leaders(state), tell) if ends else state

    def leaders(self, state: Hearts) -> Sequence[int]:
        scores = {seat: state.scores[seat] for seat in self.everyone_in(state)}
        return [seat for seat, score in scores.items() if score == min(scores.values())]

    def feats(self, state: Hearts, seat: int) -> Mapping[str, int]:
        return {"moons": state.moons.count(seat)}
