"""Chase the Ace's computer players. Hard works out its chance of being lowest if it sticks, and if it swaps.

None of them follows the unshuffled pack: after one pass that would show every card, and leave no game.
"""

from functools import cache
from random import Random

from accessible_cards.cards import Rank
from accessible_cards.english import a_rank
from accessible_cards.games.chase_the_ace.rules import Chase, King, Stick, Swap
from accessible_cards.kits.odds import unseen_by_rank
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_EASY_WHIM = 1 / 3
_HUNCH = 2.5
"""How far, in ranks, a player who goes by feel strays from swapping below a seven."""
_ODD_STICKS = 0.2
"""How often a player is taken to stick on a card that most would swap."""


def choose(view: View[Chase], level: Level, random: Random) -> Choice:
    if level is Level.EASY and random.random() < _EASY_WHIM:
        move = random.choice(view.moves)
        return Choice(move, f"Say {move.words()}, on a whim.")
    if King() in view.moves:
        if Stick() in view.moves:
            return Choice(King(), "Say king: nothing is higher, and face up it cannot be taken.")
        return Choice(King(), "Say king: it blocks the swap, and you keep the highest card.")
    if Swap() not in view.moves:
        return Choice(Stick(), "Stick: the king on your left blocks a swap.")
    rank = view.hand[0].rank
    if level is Level.HARD:
        return _by_the_odds(view, rank)
    feels_low = rank < min(max(random.gauss(Rank.SEVEN, _HUNCH), Rank.THREE), Rank.JACK)
    return _swap(rank) if feels_low else Choice(Stick(), f"Stick: {a_rank(rank)} is high enough.")


def _swap(rank: Rank) -> Choice:
    return Choice(Swap(), f"Swap: {a_rank(rank)} is too likely to be lowest.")


def _by_the_odds(view: View[Chase], rank: Rank) -> Choice:
    passed = view.remembered[-1].rank if view.remembered else None
    if passed and passed < rank:
        return Choice(Stick(), f"Stick: you passed on {a_rank(passed)}, so you cannot be lowest.")
    if rank is Rank.KING:
        return Choice(Stick(), "Stick: nothing is higher than a king.")
    odds = _Odds(view, passed)
    if rank is not Rank.ACE and odds.losing_by_sticking(rank) <= odds.losing_by_swapping(rank):
        return Choice(Stick(), f"Stick: at this table {a_rank(rank)} is safer than a card unseen.")
    if passed and len(odds.order) == 2:
        return Choice(Swap(), f"Swap: your {rank.word} does not beat the {passed.word} that you passed on.")
    return _swap(rank)


class _Odds:
    def __init__(self, view: View[Chase], passed: Rank | None) -> None:
        state = view.state
        clockwise = (*range(state.dealer + 1, len(state.scores)), *range(state.dealer + 1))
        self.order = [seat for seat in clockwise if state.scores[seat]]
        self._state, self._passed = state, passed
        self._place = self.order.index(view.seat)
        self._classic = view.house["style"] == "classic"
        self._sticks_on = max(Rank.THREE, Rank.EIGHT - len(self.order) // 2)
        unseen = unseen_by_rank((*view.hand, *view.remembered, *state.last_show))
        self._chances = {rank: count / sum(unseen.values()) for rank, count in unseen.items()}
        self._later_reach = cache(self._later_reach_uncached)

    def losing_by_sticking(self, rank: Rank) -> float:
        return self._earlier_reach(rank) * self._later_reach(self._place + 1, None, rank)

    def losing_by_swapping(self, rank: Rank) -> float:
        place, loss = self._place, 0.0
        for got, chance in self._chances.items():
            if got is Rank.KING and self._king_blocks(place + 1):
                loss += chance * self._earlier_reach(rank) * self._later_reach(place + 2, None, rank)
            else:
                loss += chance * self._earlier_reach(got) * self._after_swap(place + 1, rank, got, got)
        return loss

    def _king_blocks(self, place: int) -> bool:
        return self._classic or place < len(self.order) - 1

    def _earlier_reach(self, floor: Rank) -> float:
        """The chance that nobody who has chosen is below this rank."""
        state, reach = self._state, 1.0
        for place, seat in enumerate(self.order[: self._place]):
            if seat == state.asked_by and self._passed:
                reach *= self._passed >= floor
            elif seat not in state.kings:
                # A swap brings any card, and whoever sticks after one may only know that a lower card is out.
                unknown = seat in state.swappers or self.order[place + 1] in state.kings
                if place and self.order[place - 1] in state.swappers and not unknown:
                    continue
                likely = {
                    rank: chance * (1 if unknown or rank >= self._sticks_on else _ODD_STICKS)
                    for rank, chance in self._chances.items()
                }
                reach *= sum(chance for rank, chance in likely.items() if rank >= floor) / sum(likely.values())
        return reach

    def _later_reach_uncached(self, place: int, held: Rank | None, floor: Rank) -> float:
        """The chance that nobody from this place on ends below the floor, if the first of them holds this."""
        if place >= len(self.order):
            return 1.0
        if held is None:
            return sum(chance * self._later_reach(place, rank, floor) for rank, chance in self._chances.items())
        if held >= self._sticks_on:
            return (held >= floor) * self._later_reach(place + 1, None, floor)
        return sum(
            chance * (held >= floor) * self._later_reach(place + 2, None, floor)
            if got is Rank.KING and self._king_blocks(place + 1)
            else chance * (got >= floor) * self._after_swap(place + 1, held, got, floor)
            for got, chance in self._chances.items()
        )

    def _after_swap(self, place: int, received: Rank, passed: Rank, floor: Rank) -> float:
        if place < len(self.order) and received > passed:
            return (received >= floor) * self._later_reach(place + 1, None, floor)
        return self._later_reach(place, received, floor)
