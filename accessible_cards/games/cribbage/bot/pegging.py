"""Which rank hard lays in the play."""

from collections import Counter

from accessible_cards.games.cribbage.bot import tables
from accessible_cards.games.cribbage.bot.belief import Crowd, likely_opponents, opponents_turns
from accessible_cards.games.cribbage.bot.board import added, chance_after_play
from accessible_cards.games.cribbage.bot.counts import FRESH, Count, count_of
from accessible_cards.games.cribbage.bot.discards import rank_points, ranks_of
from accessible_cards.games.cribbage.bot.search import lay_values
from accessible_cards.games.cribbage.bot.sides import is_ours, is_standard, needs
from accessible_cards.games.cribbage.bot.tables import Ranks, Spread
from accessible_cards.games.cribbage.scoring import score_hand, total_of
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.games.odds import chance_of_holding, unseen_by_rank
from accessible_cards.table.dealing import View

_CROWDS = (64, 512, 512, 128, 96)
"""How many likely opponents to search, by the cards that they hold. Few searched to the end beat many cut short."""
_NEAR_THE_END = 16
_HANDS_SAMPLED = 48
_TURNS_AHEAD = 2
_THE_GAME = 30
"""What pegging out is worth, in points, at tables that have no board table."""


def current_count(view: View[Cribbage]) -> Count:
    return count_of(tuple(card.rank.value for card in view.state.pile))


def unseen_ranks(view: View[Cribbage]) -> dict[int, int]:
    unseen = unseen_by_rank((*view.hand, *view.remembered, *view.state.seen))
    return {rank.value: left for rank, left in unseen.items()}


def best_rank(view: View[Cribbage]) -> int:
    if is_standard(view) and not any(view.state.hands) and min(needs(view)) > _NEAR_THE_END:
        return tables.best_lead(ranks_of(view.hand))
    values = _searched(view) if is_standard(view) else _round_the_table(view)
    return max(values, key=lambda rank: (round(values[rank], 9), rank))


def _searched(view: View[Cribbage]) -> dict[int, float]:
    state, dealer = view.state, view.state.dealer == view.seat
    ours, theirs = (tuple(card.rank.value for card in state.hands[seat]) for seat in (view.seat, 1 - view.seat))
    turns = list(opponents_turns(ours, theirs, dealer))
    crowd = likely_opponents(turns, unseen_ranks(view), dealer, _CROWDS[state.counts[1 - view.seat]])
    payoff = chance_after_play(needs(view), dealer, *_shows(view, theirs, crowd))
    return lay_values(current_count(view), ranks_of(view.hand), crowd, payoff, needs(view))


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


def _round_the_table(view: View[Cribbage]) -> dict[int, float]:
    """Points for our side less points against, over the next few turns, with unseen cards all equally likely."""
    state, unseen = view.state, unseen_ranks(view)
    pool, seats = sum(unseen.values()), len(state.scores)
    clockwise = (*range(view.seat + 1, seats), *range(view.seat + 1))
    able = [seat for seat in clockwise if state.counts[seat] and seat not in state.gone]

    def worth(seat: int, points: int) -> float:
        gain = _THE_GAME if state.scores[seat] + points >= int(view.house["target"]) else points
        return gain if is_ours(view, seat) else -gain / (2 if seats == 3 else 1)

    def onwards(count: Count, hand: Ranks, last: int, waiting: list[int], turns: int) -> float:
        if count is FRESH or not turns:
            return 0
        if not waiting:
            return worth(last, 1)
        seat, *others = waiting

        def laying(rank: int) -> float:
            return worth(seat, count.points[rank]) + onwards(count.after(rank), hand, seat, [*others, seat], turns - 1)

        if seat == view.seat:
            fitting = [rank for rank in hand if rank <= count.highest]
            return max(map(laying, fitting)) if fitting else onwards(count, hand, last, others, turns)
        value, better, reached = 0.0, 0, 0.0
        for rank in count.orders[1]:
            better += unseen[rank]
            chance = chance_of_holding(better, pool, state.counts[seat])
            value, reached = value + (chance - reached) * laying(rank), chance
        return value + (1 - reached) * onwards(count, hand, last, others, turns) if reached < 1 else value

    count, hand = current_count(view), ranks_of(view.hand)
    return {
        rank: worth(view.seat, count.points[rank])
        + onwards(count.after(rank), hand[:place] + hand[place + 1 :], view.seat, able, _TURNS_AHEAD)
        for place, rank in enumerate(hand)
        if rank <= count.highest
    }
