"""What each discard is worth: the hand over every starter, the crib for or against, and the chance of the game."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import mul
from typing import NamedTuple

from accessible_cards.cards import PACK, Card, Cards, Rank, by_rank, without
from accessible_cards.games.cribbage.bot import tables
from accessible_cards.games.cribbage.bot.board import added, chance_before_play, is_ours, is_standard, needs, share_of
from accessible_cards.games.cribbage.bot.tables import RANKS, Ranks, Spread
from accessible_cards.games.cribbage.scoring import score_ranks, total_of
from accessible_cards.games.cribbage.state import CRIB_SIZE, Cribbage
from accessible_cards.table.kit.view import View

_BEST_HAND = 29
_NOB = 0.25
_CRIB_FLUSH = 0.04
_OTHERS_NOBS = 0.04
_NEAR_THE_END = 35
_WORTH_A_LOOK = 1.0
"""Earlier in the game, the score never makes up for giving away more points than this."""
_USUAL_PEGGING = 2
# Roughly what each adds to the chance of the game, in the games that have no board table.
_A_POINT = 0.02
_COUNTING_OUT = 0.25


class Option(NamedTuple):
    thrown: Cards
    kept: Cards
    spread: Spread
    hand: float
    crib: float
    """The crib's mean, which is below 0 when it is an opponent's."""
    pegging: float

    @property
    def points(self) -> float:
        return self.hand + self.crib + self.pegging


def ranks_of(cards: Cards) -> Ranks:
    return tuple(sorted(card.rank.value for card in cards))


@cache
def rank_points(ranks: Ranks) -> int:
    return total_of(score_ranks(ranks))


@cache
def points_by_starter(kept: Ranks) -> list[int]:
    return [rank_points(tuple(sorted((*kept, starter)))) if kept.count(starter) < 4 else 0 for starter in RANKS]


def options(view: View[Cribbage]) -> list[Option]:
    hand, ours = by_rank(view.hand), is_ours(view, view.state.dealer)
    starters = [card for card in PACK if card not in hand]
    left = [4 - sum(card.rank == rank for card in hand) for rank in RANKS]
    share = share_of(view, view.state.dealer)
    found = []
    for thrown in combinations(hand, CRIB_SIZE // len(view.state.scores)):
        kept = without(hand, thrown)
        spread = _hand_spread(kept, starters)
        pegged, conceded = tables.pegging_means(ranks_of(kept), ours) if is_standard(view) else (0, 0)
        crib = share * _crib_mean(thrown, left, ours)
        found.append(Option(thrown, kept, spread, tables.mean_of(spread), crib, pegged - conceded))
    return found


def _hand_spread(kept: Cards, starters: Sequence[Card]) -> Spread:
    by_starter = points_by_starter(ranks_of(kept))
    flush = len(kept) if len({card.suit for card in kept}) == 1 else 0
    nobs = {card.suit for card in kept if card.rank is Rank.JACK}
    spread = [0.0] * (_BEST_HAND + 1)
    for rank, suit in starters:
        points = by_starter[rank - 1] + flush + (flush > 0 and suit is kept[0].suit) + (suit in nobs)
        spread[points] += 1 / len(starters)
    while not spread[-1]:
        spread.pop()
    return spread


def _crib_mean(thrown: Cards, left: Sequence[int], ours: bool) -> float:
    ranks = ranks_of(thrown)
    if len(thrown) == 2:
        pairs, suited = {ranks: 1.0}, thrown[0].suit is thrown[1].suit
    else:
        pairs, suited = {tuple(sorted((*ranks, rank))): left[rank - 1] / sum(left) for rank in RANKS}, False
    mean = sum(share * sum(map(mul, tables.crib_means(pair, ours), left)) for pair, share in pairs.items()) / sum(left)
    return mean + _NOB * ranks.count(Rank.JACK) + _CRIB_FLUSH * suited + _OTHERS_NOBS


def best_option(view: View[Cribbage], found: list[Option]) -> Option:
    if min(needs(view)) > _NEAR_THE_END:
        most = max(option.points for option in found)
        found = [option for option in found if option.points > most - _WORTH_A_LOOK]
    return max(found, key=lambda option: prospects(view, option))


def prospects(view: View[Cribbage], option: Option) -> float:
    """The chance of the game. Outside the standard game, only the differences between options mean anything."""
    if not is_standard(view):
        counting_out = sum(option.spread[max(needs(view)[0] - _USUAL_PEGGING, 0) :])
        return _A_POINT * option.points + _COUNTING_OUT * counting_out
    dealer = view.state.dealer == view.seat
    pegged, conceded = tables.pegging_means(ranks_of(option.kept), dealer)
    pegging = tables.pegging_spread(pegged, dealer), tables.pegging_spread(conceded, not dealer)
    crib, theirs = tables.crib_spread(abs(option.crib)), tables.hand_spread(not dealer)
    shows = (added(option.spread, crib), theirs) if dealer else (option.spread, added(theirs, crib))
    return chance_before_play(needs(view), dealer, pegging, shows)
