"""How like the family's examples an utterance is, by dynamic time warping."""

import numpy as np

from accessible_cards.voice.family.examples import Example
from accessible_cards.voice.sound import Samples

# Steps at either end that are only the room, and need not match.
_LOOSE_STEPS = 4
# Different words seldom come above this.
_CHANCE_LIKENESS = 0.72
_NATS_FOR_LIKENESS = 15


def most_alike(steps: Samples, examples: list[Example]) -> tuple[str, float]:
    """The nearest line, and what that is worth in nats: as much as it stands clear of chance and of the next."""
    ranked = sorted(((value, line) for line, value in likenesses(steps, examples).items()), reverse=True)
    (best, line), (second, _) = [*ranked, (0, ""), (0, "")][:2]
    return line, _NATS_FOR_LIKENESS * max(best - max(second, _CHANCE_LIKENESS), 0)


def likenesses(steps: Samples, examples: list[Example]) -> dict[str, float]:
    """For each line, the mean cosine along the best path through its nearest example."""
    steps = _unit(steps)[_LOOSE_STEPS:-1]
    if not (examples and len(steps)):
        return {}
    lengths = np.array([len(each.features.steps) for each in examples])
    alike = np.full((len(steps), len(examples), lengths.max()), -np.inf, np.float32)
    for number, each in enumerate(examples):
        alike[:, number, : lengths[number]] = steps @ _unit(each.features.steps).T
    places = np.arange(lengths.max())
    best = np.where(places <= _LOOSE_STEPS + 2, alike[0], -np.inf)
    for step in alike[1:]:
        # Each step of the utterance moves on through an example by none, one or two.
        before = np.pad(best, ((0, 0), (2, 0)), constant_values=-np.inf)
        best = step + np.maximum(best, np.maximum(before[:, 1:-1], before[:, :-2]))
    totals = np.where(places >= lengths[:, None] - _LOOSE_STEPS, best, -np.inf).max(axis=1) / len(steps)
    found: dict[str, float] = {}
    for each, total in zip(examples, totals, strict=True):
        found[each.line] = max(found.get(each.line, 0), float(total))
    return found


def _unit(steps: Samples) -> Samples:
    """Less the utterance's own mean, which is mostly the room and the microphone."""
    centred = steps - steps.mean(axis=0)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6), np.float32)
