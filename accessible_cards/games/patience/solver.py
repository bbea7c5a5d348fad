"""Whether a game can be won by someone who sees every card. It is for dealing and "can I still win", never for hints.

Its effort is counted in layouts, since the core has no clock, and so that one seed always gives one deal.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise

from accessible_cards.games.patience.layout import HOME, TALON, Layout, Shift, kinds_on, one_place_each

DEALING_EFFORT = 400
_EFFORT_NOW = 7000
_EFFORT_EARLIER = 700


def is_winnable(layout: Layout, effort: int = DEALING_EFFORT) -> bool:
    """False proves nothing."""
    return bool(_search(layout, effort, thorough=False))


def can_win(layout: Layout, effort: int = _EFFORT_NOW) -> bool | None:
    """None if it cannot tell."""
    verdict = _search(layout, effort, thorough=False)
    return _search(layout, effort, thorough=True) if verdict is False else verdict


def last_chance(layouts: Sequence[Layout]) -> int | None:
    """How many moves before the last the game could surely be won. Whatever led to a winnable layout was winnable."""
    won, doubtful = -1, len(layouts) - 1
    while doubtful - won > 1:
        middle = (won + doubtful) // 2
        won, doubtful = (middle, doubtful) if is_winnable(layouts[middle], _EFFORT_EARLIER) else (won, middle)
    return None if won < 0 else len(layouts) - 1 - won


def _search(start: Layout, effort: int, *, thorough: bool) -> bool | None:
    """Depth first. Unless it is thorough, it brings no card back from home."""
    seen: set[object] = set()
    stack: list[Iterator[Layout]] = [iter((start,))]
    while stack:
        if (layout := next(stack[-1], None)) is None:
            stack.pop()
        elif (key := _essence(layout)) not in seen:
            if layout.is_certain:
                return True
            if len(seen) >= effort:
                return None
            seen.add(key)
            stack.append(_following(layout, thorough))
    return False


def _essence(layout: Layout) -> object:
    """Which of two twins a card lies on makes no difference, since it can cross as soon as the other is free."""
    heads = frozenset([run[0] for run in layout.up if run])
    return heads, layout.down, layout.home, layout.talon, layout.out_of_step


def _following(layout: Layout, thorough: bool) -> Iterator[Layout]:
    shifts = one_place_each(layout.shifts(layout.within_reach))
    one_by_one = layout.at_a_time == 1
    for each in shifts:
        if each.target == HOME and (one_by_one or each.source != TALON) and layout.is_spare(each.card):
            yield layout.after(each)
            return
    waiting = _waiting_for_a_place(layout, thorough)
    for aim, shift in sorted((_aim(layout, each, waiting), each) for each in shifts):
        source = shift.source
        if (aim is _Aim.BACK_FROM_HOME and not thorough) or (aim is _Aim.OUT_OF_THE_STOCK and one_by_one):
            continue
        after = layout.after(shift)
        yield after.after(Shift(after.up[source][-1], source, HOME)) if aim is _Aim.FREEING else after


class _Aim(IntEnum):
    """The likeliest to help come first, after turning up a card."""

    MAKING_A_PLACE = 1
    EMPTYING = 2
    GOING_HOME = 3
    FREEING = 4
    OUT_OF_THE_STOCK = 5
    """One at a time this gains nothing, since the card can as well be fetched when it is wanted."""
    BACK_FROM_HOME = 6


def _aim(layout: Layout, shift: Shift, waiting: set[int]) -> int:
    card, source, target = shift
    if layout.uncovers(shift):
        return -len(layout.down[source])
    if source == HOME:
        return _Aim.BACK_FROM_HOME
    if target == HOME:
        return _Aim.GOING_HOME
    if source != TALON:
        return _Aim.EMPTYING if layout.up[source][0] == card else _Aim.FREEING
    while waiting.isdisjoint(wanted := kinds_on(card)):
        if wanted[0] not in layout.talon and wanted[1] not in layout.talon:
            return _Aim.OUT_OF_THE_STOCK
        card = wanted[0]
    return _Aim.MAKING_A_PLACE


def _waiting_for_a_place(layout: Layout, thorough: bool) -> set[int]:
    waiting = {run[0] for run in layout.up if run}
    waiting.update(card for run in layout.up for under, card in pairwise(run) if layout.goes_home(under))
    if thorough:
        at_home = (4 * rank + suit for suit, top in enumerate(layout.home) for rank in range(1, top + 1))
        waiting.update(card for card in at_home if not layout.is_spare(card))
    return waiting
