"""For games in which a card may turn play round, or skip a player."""

from collections.abc import Sequence
from functools import partial

from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.commands import Correction
from accessible_cards.language.grammar import Phrase
from accessible_cards.table.kit.events import Public
from accessible_cards.table.kit.host import THEIR_TURN
from accessible_cards.table.kit.offers import Offer
from accessible_cards.table.kit.seats import Seats

_GOING = "[we're|we are|it's|it is|play is] [going]"
PUT_RIGHT = (THEIR_TURN, Offer("we're going the other way", label="Going the other way"))
REVERSES = (
    "reverse",
    "[are|is] [a] (reverse|reverses) [play]",
    "(reverse|reverses|change|changes) [the] direction",
    "(turn|turns) (it|play) (round|around)",
    "(go|goes|send it|sends it) (back|backwards|[back] the other way)",
)
SKIPS = (
    "skip",
    "[are|is] [a] (skip|skips) [the next player|the next person]",
    "[are|is|mean|means|(make|makes) (you|the next player)] (skip|skips|miss|misses) a (turn|go|player)",
)


class SetDirection(Correction):
    clockwise: bool | None = None
    """None for the other way."""

    def words(self, names: object = ()) -> str:
        return {None: "we're going the other way", True: "clockwise", False: "anticlockwise"}[self.clockwise]


class Skipped(Public):
    seat: int


DIRECTIONS = (
    Phrase(
        SetDirection,
        "we're going the other way",
        "(we're|we are|it's|it is|play is) going the (other|wrong) way [round]",
        "(you're|you are) going the wrong way [round]",
        "(play|it|the direction) (is|was|has) reversed",
        "wrong (way|direction)",
    ),
    Phrase(partial(SetDirection, True), "clockwise", f"{_GOING} clockwise"),
    Phrase(
        partial(SetDirection, False),
        "anticlockwise",
        f"{_GOING} (anticlockwise|counterclockwise|(anti|counter) clockwise)",
    ),
)


def next_round_the_table(clockwise_from: Sequence[int], seat: int, *, clockwise: bool) -> int:
    """With two players the other one goes next, whichever way play is going."""
    others = [other for other in clockwise_from if other != seat] or [seat]
    return others[0 if clockwise else -1]


def way_round(*, clockwise: bool) -> str:
    return "Play goes clockwise." if clockwise else "Play is reversed, so anticlockwise."


def missing_a_turn(seats: Seats, seat: int) -> Announcement:
    return Announcement(
        f"{seats.subject(seat)} {'miss' if seat == seats.you else 'misses'} a turn.", urgency=Urgency.VITAL
    )
