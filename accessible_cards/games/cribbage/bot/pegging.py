"""Which rank hard lays in the play."""

from collections import Counter

from accessible_cards.games.cribbage.bot import tables
from accessible_cards.games.cribbage.bot.belief import Crowd, likely_opponents, opponents_turns
from accessible_cards.games.cribbage.bot.board import added, chance_after_play
from accessible_cards.games.cribbage.bot.counts import Count, count_of
from accessible_cards.games.cribbage.bot.discards import rank_points, ranks_of
from accessible_cards.games.cribbage.bot.lookahead import round_the_table
from accessible_cards.games.cribbage.bot.search import lay_values
from accessible_cards.games.cribbage.bot.sides import is_standard, needs
from accessible_cards.games.cribbage.bot.tables import Ranks, Spread
from accessible_cards.games.cribbage.scoring import score_hand, total_of
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.games.odds import unseen_by_rank
from accessible_cards.table.view import View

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
