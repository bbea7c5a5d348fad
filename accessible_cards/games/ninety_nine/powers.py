"""What each card does in 99. All else in the game follows from this table."""

from collections.abc import Mapping
from typing import NamedTuple

from accessible_cards.cards import Rank
from accessible_cards.kits.direction import REVERSES, SKIPS
from accessible_cards.kits.powers import Powers
from accessible_cards.table.kit.rules import House

LIMIT = 99
IS = "(are|is|count|counts|make|makes|mean|means) [as|worth|for]"


class Power(NamedTuple):
    words: str
    said: tuple[str, ...]
    adds: tuple[int, ...] = ()
    """Its player chooses one, and the least comes first. With none, it adds its number."""
    makes_limit: bool = False
    reverses: bool = False
    skips: bool = False

    def does(self, rank: Rank) -> str:
        return self.words.format(number(rank))


class Style(NamedTuple):
    powers: Mapping[Rank, str]
    in_words: str
    said: tuple[str, ...]


PLAIN = Power("adds {}", ("are plain", f"{IS} (plain|ordinary|normal|[their|its] face value|(their|its) number)"))
POWERS = Powers(
    {
        "plain": PLAIN,
        "stay": Power(
            "leaves the total alone",
            (
                "stay",
                "(stay|stays|hold|holds|pass|passes) [the same]",
                f"{IS} (nothing|a pass|a hold|no change)",
                "(add|adds|do|does) nothing",
                "(don't|doesn't|do not) (do anything|count)",
                "(leave|leaves|keep|keeps) (it|the total) [alone|the same|as it is]",
            ),
            (0,),
        ),
        "reverse": Power("leaves the total alone, and reverses the direction of play", REVERSES, (0,), reverses=True),
        "skip": Power("adds {}, and the next player misses a turn", SKIPS, skips=True),
        "99": Power(
            "always makes 99",
            (
                "are ninety-nine",
                f"{IS} [it|the total] 99",
                "(go|goes|jump|jumps|take it|takes it|take you|takes you) [straight] to 99",
            ),
            (0,),
            makes_limit=True,
        ),
        "minus-ten": Power(
            "takes ten off",
            (
                "take ten off",
                f"[{IS}] (minus|-) 10",
                "(take|takes) (10 (off|away)|(off|away) 10)",
                "(subtract|subtracts) 10",
            ),
            (-10,),
        ),
        "either-ten": Power(
            "adds ten or takes ten off, as its player chooses",
            (
                "are ten either way",
                f"[{IS}] [10] (plus or minus|on or off|up or down|either way) [10]",
                f"[{IS}] (either 10|plus 10 or minus 10)",
                "(go|goes) (either way|up or down) [10]",
                "(add|adds) or (subtract|subtracts|take off|takes off) 10",
            ),
            (-10, 10),
        ),
        "one-or-eleven": Power(
            "adds one or eleven, as its player chooses",
            ("are one or eleven", f"[{IS}|add|adds|can be] [either] (1 or 11|11 or 1|high or low)"),
            (1, 11),
        ),
    },
    {
        "family": Style(
            {Rank.THREE: "stay", Rank.FOUR: "reverse", Rank.NINE: "99", Rank.TEN: "minus-ten"},
            "",
            ("we play the family style", "[the] family (style|rules)"),
        ),
        "book": Style(
            {
                Rank.ACE: "one-or-eleven",
                Rank.THREE: "skip",
                Rank.FOUR: "reverse",
                Rank.NINE: "stay",
                Rank.TEN: "either-ten",
                Rank.KING: "99",
            },
            "The cards have the powers that the books give them.",
            ("we play by the book", "[the] book (style|rules)"),
        ),
    },
)


def number(rank: Rank) -> int:
    """An ace is 1, and a picture 10."""
    return min(rank.value, 10)


class Sums:
    """The powers in force at one table."""

    def __init__(self, house: House) -> None:
        self.power = POWERS.of(house)
        self.ways = {rank: power.adds or (number(rank),) for rank, power in self.power.items()}
        """What each rank may add, the least first."""
        self.below_zero = house["below-zero"] == "yes"

    def after(self, total: int, rank: Rank, adds: int) -> int:
        return LIMIT if self.power[rank].makes_limit else self.added(total, adds)

    def added(self, total: int, adds: int) -> int:
        return total + adds if self.below_zero else max(total + adds, 0)

    def goes(self, total: int, rank: Rank) -> bool:
        return total + self.ways[rank][0] <= LIMIT

    def always_goes(self, rank: Rank) -> bool:
        return self.goes(LIMIT, rank)
