"""What each kept hand pegs, for Cribbage's learned tables."""

from collections import Counter
from operator import sub
from random import Random

import numpy as np

from accessible_cards.games.cribbage.bot.belief import FRESH, KEPT, likely_opponents
from accessible_cards.games.cribbage.bot.pegging import lay_values
from accessible_cards.games.cribbage.bot.tables import RANKS, rank_sets

MOST_PEGGED = 32
PLAYS_A_HAND = 500
CROWD = 2048
FAR_FROM_HOME = (121, 121)


def careful_play(hands):
    """The points of the non-dealer and the dealer when both lay by rule of thumb."""
    hands, points = [list(hand) for hand in hands], [0, 0]
    count, player, last = FRESH, 0, 0
    while any(hands):
        if rank := next((rank for rank in count.orders[1] if rank in hands[player]), None):
            hands[player].remove(rank)
            points[player] += count.points[rank]
            count, last = count.after(rank), player
        if count.total and all(rank > count.highest for hand in hands for rank in hand):
            points[last] += 1
            count = FRESH
        player = 1 - player
    return [min(each, MOST_PEGGED - 1) for each in points]


def sparring(keeps):
    """The joint spread of the dealer's and the other's pegging, and by role and hand the spreads for and against."""
    random, hands = Random(1), list(rank_sets(KEPT))
    joint, spreads = np.zeros((MOST_PEGGED, MOST_PEGGED)), np.zeros((2, 2, len(hands), MOST_PEGGED))
    for dealer in (0, 1):
        # Every hand meets the same opponents, so that luck does not favour one hand over another.
        opponents = random.choices(hands, keeps[1 - dealer], k=PLAYS_A_HAND)
        for place, hand in enumerate(hands):
            possible = [other for other in opponents if all(hand.count(r) + other.count(r) <= 4 for r in hand)]
            for other in possible:
                points = careful_play((other, hand) if dealer else (hand, other))
                spreads[dealer, 0, place, points[dealer]] += 1 / len(possible)
                spreads[dealer, 1, place, points[1 - dealer]] += 1 / len(possible)
                joint[points[1], points[0]] += keeps[dealer][place] / len(possible) / 2
    return joint, spreads


def lead_margins(hand):
    """For each lead, the points pegged less the points conceded."""
    return margins(FRESH, hand, likely_opponents([], unseen_beside(hand), False, CROWD))


def dealers_margin(hand):
    crowd = likely_opponents([], unseen_beside(hand), True, CROWD)
    margin, leads = 0.0, Counter()
    for undecided, order in zip(crowd.styles, FRESH.orders, strict=True):
        for lead in order:
            leads[lead] += (undecided & crowd.holders[lead][0]).bit_count()
            undecided &= ~crowd.holders[lead][0]
    for lead, many in (+leads).items():
        leaders = likely_opponents([(FRESH, lead)], unseen_beside((*hand, lead)), True, max(many, 16))
        margin += many / CROWD * max(margins(FRESH.after(lead), hand, leaders).values())
    return margin


def unseen_beside(seen):
    return {rank: 4 - seen.count(rank) for rank in RANKS}


def margins(count, hand, crowd):
    return lay_values(count, hand, crowd, sub, FAR_FROM_HOME)
