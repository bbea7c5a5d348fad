"""Whether a game can be won by someone who sees every card. It is for dealing and "can I still win", never for hints.

Its effort is counted in layouts, since the core has no clock, and so that one seed always gives one deal.
"""

from collections.abc import Callable, Iterator, Sequence

from accessible_cards.games.patience.layout import HOME, TALON, Layout, Shift, kinds_on

DEALING_EFFORT = 400
_EFFORT_NOW = 8000
_EFFORT_EARLIER = 1000


def is_winnable(layout: Layout, effort: int = DEALING_EFFORT) -> bool:
    """False proves nothing."""
    return bool(_search(layout, _promising, effort))


def can_win(layout: Layout, effort: int = _EFFORT_NOW) -> bool | None:
    """None if it cannot tell."""
    return is_winnable(layout, effort // 2) or _search(layout, _every, effort // 2)


def last_chance(layouts: Sequence[Layout]) -> int | None:
    """How many moves before the last the game could surely be won. Whatever led to a winnable layout was winnable."""
    won, doubtful = -1, len(layouts) - 1
    while doubtful - won > 1:
        middle = (won + doubtful) // 2
        won, doubtful = (middle, doubtful) if is_winnable(layouts[middle], _EFFORT_EARLIER) else (won, middle)
    return None if won < 0 else len(layouts) - 1 - won


def _search(start: Layout, moves: Callable[[Layout], list[Shift]], effort: int) -> bool | None:
    seen: set[object] = set()
    stack: list[Iterator[Layout]] = [iter((start,))]
    while stack:
        if (layout := next(stack[-1], None)) is None:
            stack.pop()
        elif (key := layout.key) not in seen:
            if layout.is_certain:
                return True
            if len(seen) >= effort:
                return None
            seen.add(key)
            stack.append(map(layout.after, moves(layout)))
    return False


def _every(layout: Layout) -> list[Shift]:
    shifts = layout.shifts(layout.within_reach)
    for each in shifts:
        if each.target == HOME and layout.is_spare(each.card) and (each.source != TALON or layout.at_a_time == 1):
            return [each]
    return sorted(shifts, key=lambda each: _order(layout, each))


def _promising(layout: Layout) -> list[Shift]:
    shifts = {(each.card, each.target == HOME): each for each in _every(layout) if each.source != HOME}
    return [each for each in shifts.values() if layout.at_a_time > 1 or _order(layout, each) != 5]


def _order(layout: Layout, shift: Shift) -> int:
    card, source, target = shift
    if layout.uncovers(shift):
        return -len(layout.down[source])
    if source == HOME:
        return 9
    if target == HOME:
        return 3
    if source == TALON:
        return 1 if _leads_to_a_column(layout, card) else 5
    return 2 if layout.up[source][0] == card else 4


def _leads_to_a_column(layout: Layout, card: int) -> bool:
    """Whether the stock could build down from this card to where a column's cards might follow."""
    heads = {run[0] for run in layout.up if run}
    while heads.isdisjoint(wanted := kinds_on(card)):
        if not any((card := each) in layout.talon for each in wanted):
            return False
    return True
