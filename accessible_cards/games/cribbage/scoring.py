"""What cards are worth in the play and in the show, and the count as players say it."""

from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from accessible_cards.cards import Card, Rank
from accessible_cards.english import capital, number_words

LIMIT = 31
FIFTEEN = "fifteen"
_ALIKE = {2: "a pair", 3: "three alike", 4: "four alike"}


class Points(NamedTuple):
    reason: str
    points: int


class SuitFacts(NamedTuple):
    """All that suits contribute to a hand."""

    hand_flush: bool
    full_flush: bool
    nob: bool


def pips(rank: int) -> int:
    return min(rank, 10)


def total_of(scored: Sequence[Points]) -> int:
    return sum(each.points for each in scored)


def score_play(ranks: Sequence[int], total: int) -> list[Points]:
    """The points for the last of these cards, which brought the count to `total`."""
    scored = [Points(FIFTEEN, 2)] if total == 15 else [Points("thirty-one", 2)] if total == LIMIT else []
    alike = 1
    while alike < min(len(ranks), 4) and ranks[-1 - alike] == ranks[-1]:
        alike += 1
    if alike > 1:
        return [*scored, Points(_ALIKE[alike], alike * (alike - 1))]
    for length in range(len(ranks), 2, -1):
        latest = set(ranks[-length:])
        if len(latest) == length and max(latest) - min(latest) == length - 1:
            return [*scored, Points(f"a run of {number_words(length)}", length)]
    return scored


def suit_facts(hand: Sequence[Card], starter: Card) -> SuitFacts:
    flush = hand[0].suit is not None and len({card.suit for card in hand}) == 1
    nob = starter.suit is not None and Card(Rank.JACK, starter.suit) in hand
    return SuitFacts(flush, flush and hand[0].suit is starter.suit, nob)


def score_hand(hand: Sequence[Card], starter: Card, *, crib: bool, facts: SuitFacts | None = None) -> list[Points]:
    facts = facts or suit_facts(hand, starter)
    scored = score_ranks([card.rank for card in (*hand, starter)])
    if facts.full_flush or (facts.hand_flush and not crib):
        length = len(hand) + facts.full_flush
        scored.append(Points(f"a flush of {number_words(length)}", length))
    return [*scored, Points("one for his nob", 1)] if facts.nob else scored


def score_ranks(ranks: Sequence[int]) -> list[Points]:
    ways = [1] + [0] * 15
    for rank in ranks:
        for total in range(15, pips(rank) - 1, -1):
            ways[total] += ways[total - pips(rank)]
    scored = [Points(FIFTEEN, 2)] * ways[15]
    copies = Counter(ranks)
    groups = sorted(count for count in copies.values() if count > 1)
    if groups == [2, 2]:
        scored.append(Points("two pairs", 4))
    else:
        scored += [Points(_ALIKE[count], count * (count - 1)) for count in groups]
    for low in (rank for rank in copies if rank - 1 not in copies):
        length = next(step for step in range(1, 15) if low + step not in copies)
        if length >= 3:
            runs = prod(copies[low + step] for step in range(length))
            many = "a run" if runs == 1 else f"{number_words(runs)} runs"
            scored.append(Points(f"{many} of {number_words(length)}", runs * length))
    return scored


def spoken_count(scored: Sequence[Points]) -> str:
    """As in "fifteen two, fifteen four, and a pair is six"."""
    parts, total = [], 0
    for place, (reason, points) in enumerate(scored, 1):
        total += points
        running = number_words(total)
        if reason == FIFTEEN:
            parts.append(f"fifteen {running}")
        elif not parts:
            parts.append(reason if reason.startswith("one for") else f"{reason} for {running}")
        else:
            parts.append(f"{'and ' if place == len(scored) else ''}{reason} is {running}")
    return f"{capital(', '.join(parts))}." if parts else "No score."
