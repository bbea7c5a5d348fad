"""Who is with this seat, and how far each side has to go."""

from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.table.view import View


def is_ours(view: View[Cribbage], seat: int) -> bool:
    return seat == view.seat or (len(view.state.scores) == 4 and seat % 2 == view.seat % 2)


def share_of(view: View[Cribbage], seat: int) -> float:
    """What a point to this seat is worth to us. With two rivals, it helps only one of them."""
    return 1 if is_ours(view, seat) else -0.5 if len(view.state.scores) == 3 else -1


def needs(view: View[Cribbage]) -> tuple[int, int]:
    """The points that our side needs, and that the nearest opponent does."""
    scores, target = view.state.scores, int(view.house["target"])
    return target - scores[view.seat], target - max(
        score for seat, score in enumerate(scores) if not is_ours(view, seat)
    )


def is_standard(view: View[Cribbage]) -> bool:
    """Six cards for two players, which is the game that the pegging and board tables describe."""
    return len(view.state.scores) == 2 and view.house["cards"] == "6"
