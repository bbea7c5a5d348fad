"""Patience's three players. None sees a face-down card, though they remember the stock once it has been turned.

Easy makes the first useful move. Normal and hard move only as part of a shortest way to turn up a card, and hard
weighs those ways against each other.
"""

from collections.abc import Iterable
from random import Random

from accessible_cards.cards import Card
from accessible_cards.games.patience.layout import HOME, TALON, UNSEEN, Layout, Shift, card_of
from accessible_cards.games.patience.planning import Plan, shortest_plans
from accessible_cards.games.patience.state import COLUMN_NAMES, Finish, GiveUp, Tableau, Turn
from accessible_cards.games.patience.words import onto
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_MOST_WEIGHED = 12


def choose(view: View[Tableau], level: Level, random: Random) -> Choice:
    state = view.state
    layout = state.layout
    if layout.is_certain:
        return Choice(Finish(), "Say finish: every card can now go home.")
    if level is Level.EASY:
        return _plainly(state, layout.useful())
    # Three at a time, taking any card changes which of the others come up.
    looking = level is Level.HARD and layout.at_a_time > 1
    useful = [each for each in layout.useful() if each.source != TALON or not looking]
    if spare := [each for each in useful if each.target == HOME and layout.is_spare(each.card)]:
        return _making(state, spare[0], "no card will need it")
    start = layout._replace(turned=0) if looking and state.unseen else layout
    found, sure = shortest_plans(start, _MOST_WEIGHED if level is Level.HARD else 1)
    if found:
        return _following(state, max(found, key=lambda plan: _worth(layout, plan)))
    if state.unseen:
        why = "see all of it before you take from it" if looking else "no move yet would turn up a card"
        if not looking and any(each.source == TALON for each in useful):
            why = f"the {state.waste[-1].words} can wait until it helps to turn up a card"
        return Choice(Turn(), f"Turn the stock: {why}.")
    if not sure:
        return _plainly(state, layout.useful())
    return Choice(GiveUp(), "Undo, or give up: no moves from here can turn up another card.")


def _worth(start: Layout, plan: Plan) -> float:
    after, last = plan.leads_to, plan.shifts[-1]
    deep = len(start.down[last.source]) if last.source < TALON else 0
    wanted = sum(not after.is_spare(each.card) for each in plan.shifts if each.target == HOME)
    return deep - wanted


def _plainly(state: Tableau, shifts: Iterable[Shift]) -> Choice:
    if shift := next(iter(shifts), None):
        return _making(state, shift, "it may make room for another")
    if state.layout.stock_is_spent:
        return Choice(GiveUp(), "Undo, or give up: I can find no way on.")
    return Choice(Turn(), "Turn the stock: there is nothing better to do just now.")


def _following(state: Tableau, plan: Plan) -> Choice:
    layout, first, last = state.layout, plan.shifts[0], plan.shifts[-1]
    if first.source == TALON and first.card not in layout.waste_top:
        return Choice(Turn(), f"Turn the stock: you want the {card_of(first.card).words}, which will come up.")
    if last.source >= TALON or plan.leads_to.up[last.source] != UNSEEN:
        return _making(state, first, "that leads to every card going home")
    if first == last:
        return _making(state, first, f"that turns up a card in {COLUMN_NAMES[last.source]}")
    return _making(state, first, f"that leads to turning up a card in {COLUMN_NAMES[last.source]}")


def _making(state: Tableau, shift: Shift, why: str) -> Choice:
    move = state.move_for(shift)
    where = f"to the {move.place.words}" if isinstance(move.place, Card) else onto(move.place)
    return Choice(move, f"Move the {move.card.words}{' back' * (shift.source == HOME)} {where}: {why}.")
