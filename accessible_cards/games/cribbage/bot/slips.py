"""The discards and cards that cost a person points, judged on what that person could know at the time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from operator import sub
from typing import NamedTuple

from accessible_cards.cards import Cards, Rank, by_rank
from accessible_cards.english import listed
from accessible_cards.games.cribbage.bot.board import is_standard
from accessible_cards.games.cribbage.bot.discards import best_option, options, ranks_of
from accessible_cards.games.cribbage.bot.hints import thrown_words, where_better
from accessible_cards.games.cribbage.bot.pegging import (
    best_rank,
    current_count,
    lay_values,
    likely_crowd,
    round_the_table,
)
from accessible_cards.games.cribbage.rules import CribbageRules
from accessible_cards.games.cribbage.scoring import pips, total_of
from accessible_cards.games.cribbage.state import Cribbage, Phase
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.view import View

_COSTLY = 0.5


class Slip(NamedTuple):
    seat: int
    deal: int
    cost: float
    """In points, on average."""
    when: str
    did: str
    better: str
    why: str


def slips(rules: CribbageRules, positions: Sequence[Position[Cribbage]]) -> Iterator[Slip]:
    for _, group in groupby(positions, key=lambda position: position.state.round):
        deal = list(group)
        for before, after in pairwise(deal):
            for seat in rules.seats.people:
                slip = _slip(rules, seat, before, after, deal[-1].state.hands[seat])
                if slip and slip.cost >= _COSTLY:
                    yield slip


def _slip(
    rules: CribbageRules, seat: int, before: Position[Cribbage], after: Position[Cribbage], shown: Cards
) -> Slip | None:
    state, hidden = before.state, before.hidden
    view = View(seat=seat, state=state, house=rules.house, turn=seat)
    if hidden and after.hidden and seat in hidden.waiting and seat not in after.hidden.waiting:
        return _discard(rules, replace(view, hand=hidden.hands[seat]), after.hidden.hands[seat])
    place = len(state.hands[seat])
    laid = after.state.hands[seat][place:]
    if state.phase is not Phase.PLAY or state.turn != seat or len(laid) != 1:
        return None
    if hidden:
        return _lay(rules, replace(view, hand=hidden.hands[seat], remembered=hidden.memory[seat]), laid[0].rank)
    # A real hand is known only from the cards heard later in the deal, and a corrected count has lost its cards.
    whole = len(shown) == rules.hand_size == place + state.counts[seat] and shown[place].rank is laid[0].rank
    if whole and state.unbroken == len(state.pile) and state.total == sum(pips(card.rank) for card in state.pile):
        return _lay(rules, replace(view, hand=shown[place:]), laid[0].rank)
    return None


def _discard(rules: CribbageRules, view: View[Cribbage], kept: Cards) -> Slip:
    found, state = options(view), view.state
    made = next(option for option in found if set(option.kept) == set(kept))
    best = best_option(view, found)
    held = listed(card.rank.word for card in by_rank(view.hand))
    crib = f"{rules.seats.whose(state.dealer)} crib"
    if state.dealer == view.seat != rules.seats.you:
        crib = "their own crib"
    return Slip(
        view.seat,
        state.round,
        best.points - made.points,
        when=f"holding {held}",
        did=f"put {thrown_words(made.thrown, view.hand)} in {crib}",
        better=f"Discarding {thrown_words(best.thrown, view.hand)}",
        why=f", mostly {where_better(best, made, 'the')}",
    )


def _lay(rules: CribbageRules, view: View[Cribbage], laid: Rank) -> Slip | None:
    state, values = view.state, _points_by_rank(view, dealt=rules.seats.dealt)
    best = Rank(max(values, key=values.__getitem__))
    cost = values[best] - values[laid]
    # Points given up for a better chance of the game were well spent, and a hint would have said so.
    if state.scores[view.seat] + total_of(rules.points_for(state, laid)) >= rules.target or (
        cost >= _COSTLY and rules.seats.dealt and best_rank(view) == laid
    ):
        return None
    scored = rules.points_for(state, best)
    pegs_more = total_of(scored) > total_of(rules.points_for(state, laid))
    return Slip(
        view.seat,
        state.round,
        cost,
        when=f"with the count at {state.total}" if state.total else "to start a count",
        did=f"laid the {laid.word}",
        better=f"The {best.word}",
        why=f", making {listed(each.reason for each in scored)}" if pegs_more else "",
    )


def _points_by_rank(view: View[Cribbage], *, dealt: bool) -> dict[int, float]:
    """Our pegging less theirs, as if the end of the game were far off."""
    count, far = current_count(view), int(view.house["target"])
    # The search trusts every earlier card and go, which only a dealt game can vouch for.
    if dealt and is_standard(view):
        return lay_values(count, ranks_of(view.hand), likely_crowd(view), sub, (far, far))
    seen = Counter(card.rank for card in (*view.hand, *view.remembered, *view.state.seen))
    level = replace(view, state=replace(view.state, scores=(0,) * len(view.state.scores)))
    return round_the_table(level, count, {rank.value: max(4 - seen[rank], 0) for rank in Rank})
