"""How far each side has to go, and points as the chance of winning, so that hard plays for the game."""

from collections.abc import Callable
from functools import cache
from operator import mul

from accessible_cards.games.cribbage.bot.tables import Spread, dealers_chances, mean_of
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.table.kit.view import View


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


_POINT = 1e-5
"""What a point is worth once the game is as good as settled, so that play stays sensible."""
_MOST_IN_A_DEAL = 128


def added(one: Spread, other: Spread) -> Spread:
    """The spread of the sum of two scores."""
    sums = [0.0] * (len(one) + len(other) - 1)
    for points, chance in enumerate(one):
        if chance:
            end = points + len(other)
            sums[points:end] = [so_far + chance * each for so_far, each in zip(sums[points:end], other, strict=True)]
    return sums


@cache
def _chances(our_need: int, dealer: bool) -> list[float]:
    """Our chance after this deal's show, as the opponent's need falls from 121. The dealer counts last."""
    board = dealers_chances()
    if our_need <= 0:
        chances = [1.0] * len(board)
    elif dealer:
        chances = [1 - row[our_need - 1] for row in reversed(board)]
    else:
        chances = list(reversed(board[our_need - 1]))
    return chances + [float(our_need <= 0 and not dealer)] * _MOST_IN_A_DEAL


def _weighed(spread: Spread, chances: list[float], start: int) -> float:
    total: float = sum(map(mul, spread, chances[start : start + len(spread)]))
    return total


def chance_after_play(
    needs: tuple[int, int], dealer: bool, our_show: Spread, their_show: Spread
) -> Callable[[int, int], float]:
    """Our chance of the game, given what each side pegs from now and the spreads of what each will show."""
    our_need, their_need = needs
    most = len(dealers_chances())
    shows = [(points, chance) for points, chance in enumerate(our_show) if chance]

    @cache
    def with_their_show(need: int, pegged: int) -> float:
        start = most - their_need + pegged
        return _weighed(their_show, _chances(need, dealer), start)

    @cache
    def payoff(ours: int, theirs: int) -> float:
        if ours >= our_need or theirs >= their_need:
            chance = float(ours >= our_need)
        else:
            chance = sum(each * with_their_show(max(our_need - ours - points, 0), theirs) for points, each in shows)
        return chance + _POINT * (ours - theirs)

    return payoff


def chance_before_play(
    needs: tuple[int, int], dealer: bool, pegging: tuple[Spread, Spread], shows: tuple[Spread, Spread]
) -> float:
    """Our chance of the game, given the spreads of what each side will peg and show. Ours come first."""
    ours, theirs = (added(pegged[:need], shown) for pegged, need, shown in zip(pegging, needs, shows, strict=True))
    we_peg_out, they_peg_out = (sum(pegged[need:]) for pegged, need in zip(pegging, needs, strict=True))
    start = len(dealers_chances()) - needs[1]
    by_the_show = sum(
        chance * _weighed(theirs, _chances(max(needs[0] - points, 0), dealer), start)
        for points, chance in enumerate(ours)
        if chance
    )
    lead = mean_of(ours) - mean_of(theirs)
    return we_peg_out * (1 - they_peg_out / 2) + by_the_show + _POINT * lead
