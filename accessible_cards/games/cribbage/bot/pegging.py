"""Which rank hard lays: a search of the rest of a two-player play, or else a short look round the table.

Each of our choices is made once for all the opponents who would have played alike so far, so the search never
acts on a card that it could not have seen. Values are sums over the part of the crowd that is `live`.
"""

from collections import Counter
from collections.abc import Callable, Mapping

from accessible_cards.games.cribbage.bot import tables
from accessible_cards.games.cribbage.bot.belief import FRESH, Count, Crowd, count_of, likely_opponents, opponents_turns
from accessible_cards.games.cribbage.bot.board import added, chance_after_play, is_standard, needs, share_of
from accessible_cards.games.cribbage.bot.discards import rank_points, ranks_of
from accessible_cards.games.cribbage.bot.tables import Ranks, Spread
from accessible_cards.games.cribbage.scoring import score_hand, total_of
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.kits.odds import chance_of_holding, unseen_by_rank
from accessible_cards.table.kit.view import View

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


_CROWDS = (64, 512, 512, 128, 96)
"""How many likely opponents to search, by the cards that they hold. Few searched to the end beat many cut short."""
_NEAR_THE_END = 16
_HANDS_SAMPLED = 48


def current_count(view: View[Cribbage]) -> Count:
    return count_of(tuple(card.rank.value for card in view.state.pile))


def unseen_ranks(view: View[Cribbage]) -> dict[int, int]:
    unseen = unseen_by_rank((*view.hand, *view.remembered, *view.state.seen))
    return {rank.value: left for rank, left in unseen.items()}


def best_rank(view: View[Cribbage]) -> int:
    if is_standard(view) and not any(view.state.hands) and min(needs(view)) > _NEAR_THE_END:
        return tables.best_lead(ranks_of(view.hand))
    values = _searched(view) if is_standard(view) else round_the_table(view, current_count(view), unseen_ranks(view))
    return max(values, key=lambda rank: (round(values[rank], 9), rank))


def _searched(view: View[Cribbage]) -> dict[int, float]:
    crowd, theirs = likely_crowd(view), ranks_of(view.state.hands[1 - view.seat])
    payoff = chance_after_play(needs(view), view.state.dealer == view.seat, *_shows(view, theirs, crowd))
    return lay_values(current_count(view), ranks_of(view.hand), crowd, payoff, needs(view))


def likely_crowd(view: View[Cribbage]) -> Crowd:
    state, dealer = view.state, view.state.dealer == view.seat
    ours, theirs = (tuple(card.rank.value for card in state.hands[seat]) for seat in (view.seat, 1 - view.seat))
    turns = list(opponents_turns(ours, theirs, dealer))
    return likely_opponents(turns, unseen_ranks(view), dealer, _CROWDS[state.counts[1 - view.seat]])


def _shows(view: View[Cribbage], laid: Ranks, crowd: Crowd) -> tuple[Spread, Spread]:
    """What we, and they, are likely to score once the play is over."""
    starter, dealer = view.state.starter, view.state.dealer == view.seat
    assert starter
    ours = [0.0] * total_of(score_hand(view.hand + view.state.hands[view.seat], starter, crib=False)) + [1.0]
    everyone = [held for held, many in crowd.holdings for _ in range(many)]
    sample = everyone[:: len(everyone) // _HANDS_SAMPLED]
    scores = Counter(rank_points(tuple(sorted((*held, *laid, starter.rank.value)))) for held in sample)
    theirs = [scores[points] / len(sample) for points in range(max(scores) + 1)]
    crib = tables.crib_spread(tables.crib_means(ranks_of(view.remembered), dealer)[starter.rank - 1])
    return (added(ours, crib), theirs) if dealer else (ours, added(theirs, crib))
