"""The computer players of 3 to 13. Hard plays to go out, until a last turn leaves only the points to think of."""

from random import Random

from accessible_cards.games.three_to_thirteen.rules import GoOut, Thirteen
from accessible_cards.kits.melds.bot import Outlook, discard_by_eye, take_or_not, takes_by_eye, why_discard
from accessible_cards.kits.melds.rules import left_by
from accessible_cards.kits.melds.state import Discard, Draw, Take
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

# In points left over, but for the draws that a chance of melding is counted for.
_PER_CARD, _DRAWS, _TAKING_MARGIN = 3, 1.5, 1


def choose(view: View[Thirteen], level: Level, random: Random) -> Choice:
    state, last_turn = view.state, view.state.ended_by is not None
    if not state.drawn:
        if not state.pile:
            return Choice(Draw(), "Draw: no card is face up.")
        if level is Level.HARD:
            return take_or_not(view, 0, 0) if last_turn else take_or_not(view, _PER_CARD, _TAKING_MARGIN)
        return Choice(Take() if takes_by_eye(view, level, random) else Draw(), "")
    left_over = left_by(state, view.hand)
    card, least = next(iter(left_over.items()))
    if not least:
        return Choice(GoOut(card), f"Go out, discarding the {card.words}: all the rest are in melds.")
    if last_turn and level is not Level.EASY:
        return Choice(Discard(card), f"Discard the {card.words}: it is your last turn, and that leaves least, {least}.")
    if level is not Level.HARD:
        return Choice(Discard(discard_by_eye(view, level, random)), "")
    outlook = Outlook(view, view.hand, _PER_CARD)
    prospects = {each: outlook.of(*outlook.search.without(each)) for each in left_over if each.rank is not state.wild}
    card = min(prospects, key=lambda each: prospects[each].now - _DRAWS * prospects[each].from_melds)
    return Choice(Discard(card), f"Discard the {card.words}: {why_discard(view, card)}.")
