"""Pegging for three, four, and five-card cribbage: a short look round the table, with a partner's points as ours."""

from collections.abc import Mapping

from accessible_cards.games.cribbage.bot.counts import FRESH, Count
from accessible_cards.games.cribbage.bot.discards import ranks_of
from accessible_cards.games.cribbage.bot.sides import share_of
from accessible_cards.games.cribbage.bot.tables import Ranks
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.games.odds import chance_of_holding
from accessible_cards.table.view import View

_CARDS_AHEAD = 3
_THE_GAME = 30
"""What pegging out is worth, in points."""


def round_the_table(view: View[Cribbage], count: Count, unseen: Mapping[int, int]) -> dict[int, float]:
    """For each rank that fits, points for our side less points against, with unseen cards all equally likely."""
    state, pool = view.state, sum(unseen.values())

    def worth(seat: int, points: int) -> float:
        pegs_out = state.scores[seat] + points >= int(view.house["target"])
        return share_of(view, seat) * (_THE_GAME if pegs_out else points)

    def lay(count: Count, rank: int, hand: Ranks, able: list[int], cards: int) -> float:
        seat, after = able[0], count.after(rank)
        gain = worth(seat, count.points[rank])
        if after is FRESH or cards == 1:
            return gain
        if seat == view.seat:
            hand = hand[: hand.index(rank)] + hand[hand.index(rank) + 1 :]
        return gain + turn(after, hand, [*able[1:], seat], seat, cards - 1)

    def turn(count: Count, hand: Ranks, able: list[int], last: int, cards: int) -> float:
        if not able:
            return worth(last, 1)
        if able[0] == view.seat:
            values = [lay(count, rank, hand, able, cards) for rank in hand if rank <= count.highest]
            return max(values) if values else turn(count, hand, able[1:], last, cards)
        value, wanted, reached = 0.0, 0, 0.0
        for rank in count.orders[1]:
            wanted += unseen[rank]
            chance = chance_of_holding(wanted, pool, state.counts[able[0]])
            value, reached = value + (chance - reached) * lay(count, rank, hand, able, cards), chance
        return value + (1 - reached) * turn(count, hand, able[1:], last, cards) if reached < 1 else value

    clockwise = (*range(view.seat, len(state.scores)), *range(view.seat))
    able, hand = [seat for seat in clockwise if state.counts[seat] and seat not in state.gone], ranks_of(view.hand)
    return {rank: lay(count, rank, hand, able, _CARDS_AHEAD) for rank in set(hand) if rank <= count.highest}
