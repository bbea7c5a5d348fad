"""What a table with real cards says of tricks, besides the cards themselves."""

from collections.abc import Sequence

from accessible_cards.commands import Command, Correction, Move, Name, Number
from accessible_cards.english import number_words
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.phrases import SEVERAL_CARDS
from accessible_cards.table.kit.game import GameKey

TOOK = "(took|takes|has taken|have taken|take|got|made|won|had)"


class Took(Correction):
    """The outcome of a deal, or part of it: the points or tricks of some seats."""

    SCORES = True
    shares: tuple[tuple[int, int], ...]

    def mended(self, part: Command) -> Command:
        (seat, share), *more = self.shares
        if isinstance(part, Name | Number) and not more:
            return Took(((part.seat, share) if isinstance(part, Name) else (seat, part.value),))
        return part

    def words(self, names: Sequence[str] = ()) -> str:
        return ", ".join(f"{names[seat]} took {number_words(share)}" for seat, share in self.shares)


class WeTook(Move):
    WORDS = "we took {share}"
    SCORES = True
    share: int


class TheRest(Correction):
    WORDS = "{seat} takes the rest"
    SCORES = True
    seat: int


class Reckon(Correction):
    WORDS = "score the deal"


class BackToTheCards(Correction):
    WORDS = "back to the cards"


class TookTheTrick(Correction):
    WORDS = "{seat} took that trick"
    seat: int


def _took(**blanks: int) -> Took:
    return Took(tuple((blanks[f"seat{n}"], blanks.get(f"share{n}", 0)) for n in range(5) if f"seat{n}" in blanks))


def outcomes(unit: str) -> tuple[Phrase, ...]:
    """A lone name and number is left out, since it could as well be a card."""

    def share(n: int, verb: str = f"[{TOOK}|has]") -> str:
        return f"{{seat{n}:seat}} {verb} ({{share{n}:number}}|none|nothing|nil|no {unit}) [{unit}]"

    more = "".join(f" [[and] {share(n)}]" for n in (2, 3, 4))
    return (
        Phrase(_took, share(0, TOOK), f"{share(0)} [and] {share(1)}{more}"),
        Phrase(WeTook, f"(we|I|we've|I've) (took|have taken|taken|got|made|won) {{share:number}} [{unit}]"),
    )


PHRASES = (
    Phrase(Reckon, "score the deal", "(score|add up) (the|this|that) (deal|hand|round)", "[the] (deal|hand) is over"),
    Phrase(BackToTheCards, "back to the cards"),
    Phrase(
        TookTheTrick,
        "{seat} (took|takes|won|wins) (it|that|that one|that trick|the trick|the last trick)",
        "[that's|that was] {seat}'s trick",
    ),
    Phrase(TheRest, f"{{seat}} ({TOOK}|has|has got|gets|wins|claims) [all] the rest", "the rest (are|is) {seat}'s"),
    SEVERAL_CARDS,
)
KEYS = (GameKey("l", "last trick"), GameKey("w", "how many tricks"))
