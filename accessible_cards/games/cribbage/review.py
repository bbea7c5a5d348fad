"""The review of a finished game: where each side's points came from, and the choices that cost most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from accessible_cards.english import counted, figure, listed
from accessible_cards.games.cribbage.bot.slips import Slip, slips
from accessible_cards.games.cribbage.rules import CribbageRules
from accessible_cards.games.cribbage.state import Cribbage, Phase
from accessible_cards.table.kit.position import Step
from accessible_cards.table.kit.rules import Rules
from accessible_cards.table.kit.seats import Seats

_USUAL = _HANDS, _CRIBS, _PEGGING = "hands", "cribs", "pegging"
_OTHER = _MUGGINS, _CORRECTIONS = "muggins", "corrections"
_SLIPS_EACH = {1: 3, 2: 2}
"""By the number of people. At a fuller table each hears one, so that the review stays short."""


def review(rules: Rules[Cribbage], steps: Sequence[Step[Cribbage]]) -> list[str]:
    assert isinstance(rules, CribbageRules)
    seats, states = rules.seats, [step.position.state for step in steps]
    said = [_points_in_words(rules, side, states) for side in seats.sides]
    found = sorted(slips(rules, [step.position for step in steps]), key=lambda slip: -slip.cost)
    for seat in seats.people:
        said += _slips_in_words(seats, seat, [slip for slip in found if slip.seat == seat])
    if not seats.dealt:
        said.append("I judged only the hands that I heard in full, and no discards.")
    return said


def _points_in_words(rules: CribbageRules, side: tuple[int, ...], states: Sequence[Cribbage]) -> str:
    seat = side[0]
    points = Counter({_PEGGING: states[0].scores[seat]})
    for before, after in pairwise(states):
        points[_source(rules, side, before, after)] += after.scores[seat] - before.scores[seat]
    parts = [f"{figure(points[each])} from {each}" for each in (*_USUAL, *_OTHER) if each in _USUAL or points[each]]
    return f"{listed([rules.seats.subject(seat), *map(rules.seats.name, side[1:])])} scored {listed(parts)}."


def _source(rules: CribbageRules, side: tuple[int, ...], before: Cribbage, after: Cribbage) -> str:
    """What any points that this side gained in one step were for."""
    if before.phase is not Phase.SHOW:
        played = any(getattr(before, part) != getattr(after, part) for part in ("starter", "counts", "gone", "total"))
        return _PEGGING if played else _CORRECTIONS
    shown = [place for place in before.to_show if place not in after.to_show]
    for place in shown:
        if before.owner(place) in side:
            return _CRIBS if before.is_crib(place) else _HANDS
    return _MUGGINS if shown and after.missed and rules.house["counting"] == "muggins" else _CORRECTIONS


def _slips_in_words(seats: Seats, seat: int, costliest: Sequence[Slip]) -> Iterator[str]:
    if not costliest:
        yield f"I found nothing costly in {seats.whose(seat)} play."
    for slip in costliest[: _SLIPS_EACH.get(len(seats.people), 1)]:
        cost = "half a point" if slip.cost < 0.75 else counted(round(slip.cost), "point")
        yield (
            f"In deal {slip.deal}, {slip.when}, {seats.name(seat)} {slip.did}. "
            f"{slip.better} was about {cost} better{slip.why}."
        )
