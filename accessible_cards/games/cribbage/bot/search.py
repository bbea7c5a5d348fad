"""The rest of a two-player play, searched against a crowd of likely opponents.

Each of our choices is made once for all the opponents who would have played alike so far, so the search never
acts on a card that it could not have seen. Values are sums over the part of the crowd that is `live`.
"""

from collections.abc import Callable

from accessible_cards.games.cribbage.bot.belief import Crowd
from accessible_cards.games.cribbage.bot.counts import FRESH, Count
from accessible_cards.games.cribbage.bot.tables import Ranks

Payoff = Callable[[int, int], float]
"""What it is worth to end the play with so many more points pegged by us, and by them."""


def lay_values(count: Count, hand: Ranks, crowd: Crowd, payoff: Payoff, needs: tuple[int, int]) -> dict[int, float]:
    """The mean payoff for each rank that fits."""
    plain, careful = crowd.styles
    holders = crowd.holders
    holding = [copies[0] for copies in holders]
    spent = [0] * len(holders)
    our_need, their_need = needs

    def lay(count: Count, hand: Ranks, place: int, live: int, left: int, ours: int, theirs: int) -> float:
        rank = hand[place]
        ours += count.points[rank]
        if ours >= our_need:
            return payoff(ours, theirs) * live.bit_count()
        return their_turn(count.after(rank), hand[:place] + hand[place + 1 :], live, left, ours, theirs, True)

    def our_turn(count: Count, hand: Ranks, live: int, left: int, ours: int, theirs: int) -> float:
        if theirs >= their_need:
            return payoff(ours, theirs) * live.bit_count()
        if not hand or hand[0] > count.highest:
            return their_turn(count, hand, live, left, ours, theirs, False)
        best = lay(count, hand, 0, live, left, ours, theirs)
        for place in range(1, len(hand)):
            if hand[place - 1] != hand[place] <= count.highest:
                best = max(best, lay(count, hand, place, live, left, ours, theirs))
        return best

    def their_turn(count: Count, hand: Ranks, live: int, left: int, ours: int, theirs: int, we_laid: bool) -> float:
        value = 0.0
        if left:
            laying: dict[int, int] = {}
            for style, order in zip((plain, careful), count.orders, strict=True):
                undecided = live & style
                for rank in order:
                    if not undecided:
                        break
                    if these := undecided & holding[rank]:
                        laying[rank] = laying.get(rank, 0) | these
                        undecided ^= these
            for rank, these in laying.items():
                live ^= these
                spent[rank] += 1
                holding[rank] = holders[rank][spent[rank]]
                value += our_turn(count.after(rank), hand, these, left - 1, ours, theirs + count.points[rank])
                spent[rank] -= 1
                holding[rank] = holders[rank][spent[rank]]
            if not live:
                return value
        if hand and hand[0] <= count.highest:
            return value + our_turn(count, hand, live, left, ours, theirs)
        if count.total:
            ours, theirs = ours + we_laid, theirs + (not we_laid)
        if not (hand or left) or ours >= our_need or theirs >= their_need:
            return value + payoff(ours, theirs) * live.bit_count()
        if we_laid:
            return value + their_turn(FRESH, hand, live, left, ours, theirs, True)
        return value + our_turn(FRESH, hand, live, left, ours, theirs)

    everyone = plain | careful
    return {
        rank: lay(count, hand, hand.index(rank), everyone, crowd.cards, 0, 0) / everyone.bit_count()
        for rank in dict.fromkeys(hand)
        if rank <= count.highest
    }
