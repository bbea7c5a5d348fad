"""Gin Rummy's computer players. Hard knocks early, and later holds on for gin or an undercut."""

from collections import Counter
from itertools import combinations
from math import prod
from random import Random

from accessible_cards.cards import PACK, Card
from accessible_cards.games.gin_rummy.rules import MOST_TO_KNOCK, Gin, Knock
from accessible_cards.kits.melds.bot import Outlook, discard_by_eye, take_or_not, takes_by_eye, why_discard
from accessible_cards.kits.melds.rules import left_by
from accessible_cards.kits.melds.state import Discard, Take
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

# In points left over, but for the draws that a chance of melding is counted for.
_PER_CARD, _DRAWS, _FEEDING, _TAKING_MARGIN = 3, 2.5, 12, 1
# Sizes of the stock.
_EARLY, _MIDDLE, _LATE = 24, 18, 4
_SAFE_KNOCK, _FAIR_CHANCE_OF_GIN, _LIKELY_TO_HOLD = 5, 3, 5


def choose(view: View[Gin], level: Level, random: Random) -> Choice:
    state = view.state
    if not state.drawn:
        if Take() not in view.moves:
            return Choice(view.moves[0], "Draw: you have both passed the first card.")
        if level is Level.HARD:
            return take_or_not(view, _PER_CARD, _TAKING_MARGIN)
        return Choice(Take() if takes_by_eye(view, level, random) else view.moves[0], "")
    least_by, least = next(iter(left_by(state, view.hand).items()))
    knock = f"Knock, discarding the {least_by.words}"
    if not least:
        return Choice(Knock(least_by), f"{knock}: that is gin.")
    if level is not Level.HARD:
        return Choice(Knock(least_by) if least <= MOST_TO_KNOCK else Discard(discard_by_eye(view, level, random)), "")
    outlook = Outlook(view, view.hand, _PER_CARD)
    prospects = {card: outlook.of(*outlook.search.without(card)) for card in left_by(state, view.hand)}
    worth = {card: each.now - _DRAWS * each.from_melds for card, each in prospects.items()}
    card = min(worth, key=lambda card: worth[card] + _FEEDING * _chance_of_feeding(view, card, outlook.unseen))
    if least > MOST_TO_KNOCK:
        why = why_discard(view, card, safer=worth[card] > min(worth.values()))
    elif why := _why_knock(view, least, outlook.finishers(outlook.search.without(card)[0])):
        return Choice(Knock(least_by), f"{knock}: {why}.")
    else:
        why = "a knock now could be undercut, so play on for gin or an undercut of your own"
    return Choice(Discard(card), f"Discard the {card.words}: {why}.")


def _why_knock(view: View[Gin], least: int, ways_to_gin: int) -> str:
    state = view.state
    if state.stock >= _EARLY:
        return "it is early, so the other hand is likely to be costly"
    if state.stock <= _LATE:
        return "the stock is nearly gone"
    if state.scores[view.seat] + _LIKELY_TO_HOLD - least >= int(view.house["target"]):
        return "even a few points would win the game"
    if state.stock >= _MIDDLE and least <= _SAFE_KNOCK and ways_to_gin < _FAIR_CHANCE_OF_GIN:
        return "you have little left over, and gin is unlikely"
    return ""


def _chance_of_feeding(view: View[Gin], card: Card, unseen: Counter[Card]) -> float:
    """That the other hand has two cards to meld with this one."""
    known = view.state.taken[1 - view.seat]
    holds = dict.fromkeys(unseen, (view.state.size - len(known)) / unseen.total()) | dict.fromkeys(known, 1.0)
    suited = {each.rank - card.rank: each for each in PACK if each.suit is card.suit}
    runs = (
        (suited[low], suited[high]) for low, high in ((-2, -1), (-1, 1), (1, 2)) if low in suited and high in suited
    )
    sets = combinations((each for each in PACK if each.rank is card.rank and each != card), 2)
    return 1 - prod(1 - holds.get(one, 0) * holds.get(other, 0) for one, other in (*runs, *sets))
