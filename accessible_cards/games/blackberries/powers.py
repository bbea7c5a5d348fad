"""What each card does in Blackberries, and what it costs in a hand. All else in the game follows from this table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.english import a_rank, listed, number_words
from accessible_cards.kits.direction import REVERSES, SKIPS
from accessible_cards.kits.powers import Powers, given
from accessible_cards.table.kit.rules import House

ACE_OF_HEARTS = Card(Rank.ACE, Suit.HEARTS)
ACE_OF_HEARTS_COST = 10
ACE_OF_HEARTS_POINTS = 50
_MOST_OWING_RANKS = 4
_IS = "(are|is|mean|means)"


class Power(NamedTuple):
    words: str
    said: tuple[str, ...]
    wild: bool = False
    owes: int = 0
    reverses: bool = False
    moves_on: int = 1
    """How many places the turn moves."""

    def does(self, rank: Rank) -> str:
        return self.words


class Style(NamedTuple):
    powers: Mapping[Rank, str]
    points: Mapping[Rank, int]
    """Any other rank costs its number."""
    in_words: str
    said: tuple[str, ...]
    ace_of_hearts: bool = False


def _pictures(points: int) -> dict[Rank, int]:
    return dict.fromkeys((Rank.JACK, Rank.QUEEN, Rank.KING), points)


PLAIN = Power(
    "does nothing special",
    (
        "are plain",
        f"{_IS} (plain|ordinary|normal|nothing special|not special|not wild)",
        "(do|does) nothing",
        "(don't|doesn't|do not) do anything",
    ),
)
_FAMILY_POINTS = {Rank.TWO: 25, **_pictures(15)}
_STYLES = {
    "family": Style(
        {Rank.TWO: "pick-up-two", Rank.SEVEN: "wild"},
        _FAMILY_POINTS,
        "",
        ("we play the family style", "[the] family (style|rules)"),
        ace_of_hearts=True,
    ),
    "crazy-eights": Style(
        {Rank.EIGHT: "wild"},
        {Rank.EIGHT: 50, **_pictures(10)},
        "The cards have their powers and points from Crazy Eights.",
        ("we play crazy eights", "crazy eights (style|rules)"),
    ),
    "switch": Style(
        {Rank.ACE: "wild", Rank.TWO: "pick-up-two", Rank.EIGHT: "skip", Rank.KING: "reverse"},
        _FAMILY_POINTS,
        "The cards have their powers from Switch.",
        ("we play switch", "switch (style|rules)"),
    ),
}
POWERS: Powers[Power] = Powers(
    {
        "plain": PLAIN,
        "wild": Power(
            "goes on anything, and its player names the suit",
            (
                "are wild",
                f"{_IS} [a] wild [card|cards]",
                "(change|changes) [the] (suit|suits)",
                "(go|goes) on anything",
            ),
            wild=True,
        ),
        "pick-up-two": Power(
            "makes the next player pick up two",
            ("are pick up two", f"[{_IS}|(make|makes) (you|the next player)] (pick up|picks up|draw|draws) 2 [cards]"),
            owes=2,
        ),
        "skip": Power("makes the next player miss a turn", SKIPS, moves_on=2),
        "reverse": Power("reverses the direction of play", REVERSES, reverses=True),
        "again": Power(
            "gives its player another turn",
            (
                "go again",
                f"[{_IS}|let you|lets you] [you] (go|goes|play|plays) again",
                f"({_IS}|give|gives) [you] another (turn|go)",
            ),
            moves_on=0,
        ),
    },
    _STYLES,
    also=lambda house: "The ace of hearts is pick up ten." * Pack(house).has_ace_of_hearts,
)


class Pack:
    """The powers and points in force at one table."""

    def __init__(self, house: House) -> None:
        style = _STYLES[house["style"]]
        self.power = POWERS.of(house)
        self.has_ace_of_hearts: bool = style.ace_of_hearts and not given(house, Rank.ACE)
        self.rank_points = {rank: style.points.get(rank, rank.value) for rank in Rank}
        self.wild = self.ranks(lambda power: power.wild)
        self.owing = self.ranks(lambda power: power.owes)
        self.reversing = self.ranks(lambda power: power.reverses)

    def ranks(self, having: Callable[[Power], object]) -> tuple[Rank, ...]:
        return tuple(rank for rank, power in self.power.items() if having(power))

    def is_the_ace(self, card: Card) -> bool:
        return self.has_ace_of_hearts and card == ACE_OF_HEARTS

    def punishes(self, card: Card) -> bool:
        return card.rank in self.owing or self.is_the_ace(card)

    def points(self, card: Card) -> int:
        return ACE_OF_HEARTS_POINTS if self.is_the_ace(card) else self.rank_points[card.rank]

    def sum_of(self, cards: Cards) -> int:
        return sum(map(self.points, cards))


def any_of(ranks: tuple[Rank, ...]) -> str:
    return listed(map(a_rank, ranks), "or")


def objection(house: House, players: int) -> str | None:
    if len(Pack(house).owing) <= _MOST_OWING_RANKS:
        return None
    return (
        "Cards would be picked up faster than they were laid, and nobody would go out, "
        f"so give pick-up-two to {number_words(_MOST_OWING_RANKS)} ranks or fewer."
    )
