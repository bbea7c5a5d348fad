"""What the computer players of melds share. Hard looks one draw ahead, over every card that it has not seen."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from accessible_cards.cards import PACK, Card, Cards, without
from accessible_cards.english import number_words
from accessible_cards.kits.melds.arranging import Search, after_each_discard, arrange, pips
from accessible_cards.kits.melds.rules import left_by
from accessible_cards.kits.melds.state import Take
from accessible_cards.kits.melds.words import what_it_makes
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_OVERLOOKS = {Level.EASY: 0.4, Level.NORMAL: 0.0}
"""How often a face-up card that would meld goes unnoticed."""
_SLIPS = {Level.EASY: 0.6, Level.NORMAL: 0.1}
"""How often the discard is any card that is left over."""


class Prospect(NamedTuple):
    now: float
    after_a_draw: float
    from_melds: float
    """How much of the fall between those is owed to the chance of a meld."""


class Outlook:
    def __init__(self, view: View[Any], hand: Cards, per_card: float) -> None:
        """Each card left over costs `per_card` beyond its points, since the aim is to have none."""
        self._wild, self._per_card = view.state.wild, per_card
        self.unseen = unseen_by(view)
        self.search = Search(hand, self._wild, per_card=per_card, wilds_to_come=bool(self._wild))
        self._parts = {card: self.search.melds_with(card) for card in self.unseen if card.rank is not self._wild}

    def of(self, mask: int, wilds: int) -> Prospect:
        least = self.search.least
        now, shedding = least(mask, wilds), least(mask, wilds, True)
        after = plainly = 0.0
        for card, copies in self.unseen.items():
            best = plain = min(now, shedding + pips(card) + self._per_card)
            if card.rank is self._wild:
                best = least(mask, wilds + 1, True)
            for part, need in self._parts.get(card, ()):
                if need <= wilds and part & mask == part:
                    best = min(best, least(mask ^ part, wilds - need, True))
            after, plainly = after + copies * best, plainly + copies * plain
        total = self.unseen.total() or 1
        return Prospect(now, after / total, (plainly - after) / total)

    def finishers(self, mask: int) -> int:
        """How many unseen cards would leave nothing over, in a game with no wild card."""
        return sum(
            any(part & mask == part and not self.search.least(mask ^ part, 0, True) for part, _ in parts)
            for parts in self._parts.values()
        )


def unseen_by(view: View[Any]) -> Counter[Card]:
    state = view.state
    theirs = (card for seat, cards in enumerate(state.taken) if seat != view.seat for card in cards)
    return Counter(PACK * state.packs) - Counter((*view.hand, *state.pile, *theirs))


def takes_by_eye(view: View[Any], level: Level, random: Random) -> bool:
    """For easy and normal: a card that is wild, or makes a meld."""
    top, wild = view.state.pile[-1], view.state.wild
    if top.rank is wild:
        return True
    least = min(after_each_discard((*view.hand, top), wild, top).values())
    melds = what_it_makes(top, view.hand, wild) and (not least or least < arrange(view.hand, wild).points)
    return bool(melds) and random.random() >= _OVERLOOKS[level]


def discard_by_eye(view: View[Any], level: Level, random: Random) -> Card:
    state, left_over = view.state, left_by(view.state, view.hand)
    naturals = [card for card in left_over if card.rank is not state.wild]
    spare = [card for card in arrange(view.hand, state.wild).left if card in naturals]
    return random.choice(spare) if spare and random.random() < _SLIPS[level] else (naturals or [*left_over])[0]


def take_or_not(view: View[Any], per_card: float, margin: float) -> Choice:
    """Taking must beat the mean of a draw by `margin`."""
    top, wild, hand = view.state.pile[-1], view.state.wild, view.hand
    take, otherwise = f"Take the {top.words}", next(move for move in view.moves if move != Take())
    if top.rank is wild:
        return Choice(Take(), f"{take}: it is wild.")
    if not min(after_each_discard((*hand, top), wild, top).values()):
        return Choice(Take(), f"{take}: you can then have nothing left over.")
    outlook = Outlook(view, (*hand, top), per_card)
    search, makes = outlook.search, what_it_makes(top, hand, wild)
    taking = min(search.least(*search.without(card)) for card in hand)
    if taking + margin < outlook.of(*search.without(top)).after_a_draw:
        why = f"it makes {makes}" if makes else "it is low, and lets you throw a costlier card"
        return Choice(Take(), f"{take}: {why}.")
    why = "a new card is likely to help you more" if makes else f"the {top.words} makes no meld"
    return Choice(otherwise, f"{otherwise.words().capitalize()}: {why}.")


def why_discard(view: View[Any], card: Card, *, safer: bool = False) -> str:
    """`safer` if it was chosen because the next player is less likely to want it."""
    wild, unseen = view.state.wild, unseen_by(view)
    spare = arrange(view.hand, wild).left
    left = [each for each in spare if each.rank is not wild]

    def helpers(of: Card) -> int:
        """Unseen cards that would meld it with another that is left over."""
        pairs = [Search((of, other), wild) for other in without(spare, {of, card} & {*spare})]
        return sum(
            copies
            for new, copies in unseen.items()
            if new.rank is not wild and any(pair.melds_with(new) for pair in pairs)
        )

    costliest = max((each for each in left if each != view.state.must_keep), key=pips, default=card)
    if card in left and pips(card) == pips(costliest):
        count = helpers(card)
        chances = f"only {_cards(count)} would meld it" if count else "is far from a meld"
        return f"it costs {pips(card)}, and {chances}"
    if safer:
        return "it is less likely to help the other player"
    if card in left and (count := helpers(costliest)):
        return f"your {costliest.words} costs more, but {_cards(count)} would meld it"
    return "what you keep has the best chance of melding"


def _cards(count: int) -> str:
    return f"{number_words(count)} unseen card{'s' * (count > 1)}"
