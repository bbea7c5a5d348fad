"""Snip Snap Snorum's computer players, who weigh the lives that a card takes against those it may cost."""

from random import Random

from accessible_cards.cards import Rank
from accessible_cards.commands import Lay
from accessible_cards.games.snip_snap_snorum.rules import CRIES, SNORUM, Snorum
from accessible_cards.kits.odds import chance_of_holding, unseen_by_rank
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_EASY_NOTICES = 0.5
_RISK_IF_KEPT = 0.5
"""Every card must be laid in the end, so keeping one only puts off its risk until hands are smaller."""


def choose(view: View[Snorum], level: Level, random: Random) -> Choice:
    cards = {card.rank: card for card in sorted(view.hand)}
    matching = [rank for rank in cards if _matches(view, rank)]
    unseen = unseen_by_rank((*view.hand, *view.state.pile, *(view.pack if level is Level.HARD else ())))
    if level is Level.HARD:
        rank = max(cards, key=lambda rank: _worth(view, rank, unseen))
    elif matching and (level is Level.NORMAL or random.random() < _EASY_NOTICES):
        rank = matching[0]
    elif level is Level.NORMAL:
        rank = min(cards, key=unseen.__getitem__)
    else:
        rank = random.choice(list(cards))
    return Choice(Lay(cards[rank]), f"Lay your {rank.word}: {_reason(view, rank, unseen)}.")


def _matches(view: View[Snorum], rank: Rank) -> int:
    state = view.state
    return min(state.matches + 1, SNORUM) if state.pile and state.pile[-1].rank is rank else 0


def _others(view: View[Snorum]) -> list[int]:
    scores = view.state.scores
    return [seat for seat in (*range(view.seat + 1, len(scores)), *range(view.seat)) if scores[seat]]


def _next_holds(view: View[Snorum]) -> int:
    return view.state.counts[_others(view)[0]]


def _can_answer(view: View[Snorum], rank: Rank) -> bool:
    """With two players, a match comes straight back to whoever outlives it and holds another."""
    outlives = view.state.scores[view.seat] > _matches(view, rank) + 1
    return outlives and len(_others(view)) == 1 and sum(card.rank is rank for card in view.hand) > 1


def _worth(view: View[Snorum], rank: Rank, unseen: dict[Rank, int]) -> float:
    state, others, matches = view.state, _others(view), _matches(view, rank)
    taken = min(matches, state.scores[state.last_seat])
    if taken and taken == state.scores[state.last_seat] and len(others) <= int(view.house["winners"]):
        return float("inf")
    pool = sum(unseen.values())
    risk = chance_of_holding(unseen[rank], pool, _next_holds(view))
    lost = min(matches + 1, state.scores[view.seat])
    answer = min(matches + 2, SNORUM) if _can_answer(view, rank) else 0
    return taken / len(others) - risk * (lost - answer - _RISK_IF_KEPT) - unseen[rank] / 1000


def _reason(view: View[Snorum], rank: Rank, unseen: dict[Rank, int]) -> str:
    held = {card.rank for card in view.hand}
    if matches := _matches(view, rank):
        return f"it matches, for a {CRIES[matches]}"
    if len(held) == 1:
        return "you hold nothing else"
    if declined := [each for each in held if _matches(view, each) and unseen[each]]:
        return f"matching the {declined[0].word} would risk a {CRIES[min(_matches(view, declined[0]) + 1, SNORUM)]}"
    if not unseen[rank]:
        return "nobody else can have one to match it"
    if _can_answer(view, rank):
        return "if it is snipped, you have another to snap with"
    if all(unseen[each] == unseen[rank] for each in held):
        return "none of your cards is safer"
    return "it is the least likely to be matched"
