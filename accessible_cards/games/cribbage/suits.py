"""Real cards may be named without their suits. These are the flushes and nobs that such a hand could still hold."""

from functools import lru_cache
from itertools import product

from accessible_cards.cards import Card, Cards, Suit
from accessible_cards.games.cribbage.scoring import SuitFacts, suit_facts
from accessible_cards.games.cribbage.state import Cribbage


def possible_facts(state: Cribbage) -> list[SuitFacts]:
    """Of the hand being counted. There is only one, once every suit that matters is known."""
    assert state.starter
    place = state.to_show[0]
    facts = sorted(_ways_to_fall((*state.hands[place], state.starter), state.seen, state.is_crib(place)))
    if state.nob_taken:
        facts = [each for each in facts if not each.nob] or facts
    return [
        each for each in facts if all(a in (None, fact) for a, fact in zip(state.answers, each, strict=True))
    ] or facts[:1]


@lru_cache(maxsize=64)
def _ways_to_fall(cards: Cards, seen: Cards, crib: bool) -> frozenset[SuitFacts]:
    """Every way that the unknown suits could fall. The starter is the last of `cards`."""
    choices = [
        [card] if card.suit else [Card(card.rank, s) for s in Suit if (card.rank, s) not in seen] for card in cards
    ]
    facts = {suit_facts(each[:-1], each[-1]) for each in product(*choices) if len(set(each)) == len(each)}
    facts = facts or {suit_facts(cards[:-1], cards[-1])}
    return frozenset(each._replace(hand_flush=False) if crib else each for each in facts)
