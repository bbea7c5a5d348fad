"""Ways to turn up another card, found from what has been seen alone."""

from collections import deque
from typing import NamedTuple

from accessible_cards.games.patience.layout import UNSEEN, Layout, Shift

_EFFORT = 1500
_A_GLANCE = 300


class Plan(NamedTuple):
    shifts: tuple[Shift, ...]
    leads_to: Layout


def shortest_plans(start: Layout, most: int, effort: int = _EFFORT) -> tuple[list[Plan], bool]:
    """And whether there was time to try everything."""
    found: list[Plan] = []
    seen, waiting = {start.key}, deque([Plan((), start)])
    while waiting and len(found) < most and len(seen) < effort:
        so_far, layout = waiting.popleft()
        if found and len(so_far) == len(found[0].shifts):
            break
        for shift in layout.shifts(layout.waste_top if UNSEEN in layout.talon else layout.within_reach):
            after = layout.after(shift)
            if (key := after.key) not in seen:
                seen.add(key)
                (found if layout.uncovers(shift) or after.is_certain else waiting).append(Plan((*so_far, shift), after))
    return found[:most], not waiting


def is_hopeless(layout: Layout) -> bool:
    return UNSEEN not in layout.talon and shortest_plans(layout, 1, _A_GLANCE) == ([], True)
