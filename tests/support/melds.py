"""Games of melds, with the cards chosen."""

from dataclasses import replace

from accessible_cards.cards import without
from accessible_cards.table.kit.position import Position, Step
from tests.support.cards import dealt_as, from_codes
from tests.support.tables import Sitting, people_for


def rigged(game, *hands, up, stock="", left=None, rules=None, **state):
    """Ann is to play. With `left`, the stock has only so many cards, and the rest are under the face-up card."""
    sitting = Sitting(game, people_for(game, len(hands)), dealt=True, **rules or {})
    hands, up, top = tuple(map(from_codes, hands)), from_codes(up), from_codes(stock)
    pack = top + without(sitting.match.dealing.full_pack(), [*up, *top, *(card for hand in hands for card in hand)])
    pack, pile = pack[:left], pack[len(pack[:left]) :] + up
    fresh = sitting.match.rules.fresh_round(replace(sitting.state, dealer=len(hands) - 1, turn=0, **state))
    position = Position(replace(fresh, pile=pile, **state), dealt_as(hands, pack=pack, pile=pile))
    sitting.match.timeline.steps[:] = [Step(position)]
    return sitting
