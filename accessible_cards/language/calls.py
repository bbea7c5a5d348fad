"""What a line is taken for: one call, or several in a breath."""

from collections.abc import Sequence
from dataclasses import dataclass

from accessible_cards import commands as c
from accessible_cards.language.grammar import Reading

Call = tuple[Reading, ...]
"""Everything that one call could mean, likeliest first."""

PERHAPS = "perhaps "
THEN = "; "


@dataclass(frozen=True)
class Sense:
    """One way to take a whole line."""

    calls: tuple[Call, ...]
    sure: bool = True
    loose: bool = False

    @property
    def first(self) -> Reading:
        return self.calls[0][0]

    def line(self, names: Sequence[str], *, reported: bool = False) -> str:
        calls = THEN.join(call[0].line(names, reported=reported) for call in self.calls)
        return calls if self.sure or reported else PERHAPS + calls


def as_one(calls: Sequence[Call]) -> tuple[Call, ...]:
    """Scores in one breath are one call."""
    scores = tuple(call[0].command for call in calls if isinstance(call[0].command, c.AddPoints))
    return (
        ((Reading(c.Together(scores), instead=calls[0][0].instead),),)
        if len(scores) == len(calls) > 1
        else tuple(calls)
    )
