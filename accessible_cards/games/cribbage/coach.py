"""After a discard, says what the best one was and by how much."""

from accessible_cards.cards import Cards
from accessible_cards.commands import Move
from accessible_cards.games.cribbage.bot.discards import Option, best_option, options, prospects
from accessible_cards.games.cribbage.bot.hints import thrown_words
from accessible_cards.games.cribbage.state import Cribbage, Discard
from accessible_cards.table.view import View

_TOO_CLOSE = 0.05
_SAME_CHANCE = 0.005
_SMALL_LOSS = 0.3


def coach(view: View[Cribbage], move: Move) -> str | None:
    if not isinstance(move, Discard) or not view.moves or not isinstance(view.moves[0], Discard):
        return None
    found = options(view)
    made = next((option for option in found if _is_named(option.thrown, move.cards)), None)
    if not made:
        return None
    best = best_option(view, found)
    loss = best.points - made.points
    if made is best:
        return "That was the best discard."
    better = thrown_words(best.thrown, view.hand)
    if loss < _TOO_CLOSE:
        if prospects(view, best) - prospects(view, made) < _SAME_CHANCE:
            return "That was as good as any discard."
        return f"That was good for points, but at this score discarding {better} wins more often."
    praise = "Close. " if loss < _SMALL_LOSS else ""
    points = f"{loss:.1f}".removesuffix(".0")
    by = f"{points} point{'' if points == '1' else 's'}"
    return f"{praise}Best was to discard {better}: {by} better on average, mostly {_where(best, made)}."


def _is_named(thrown: Cards, named: Cards) -> bool:
    """A player may give only the rank of a card."""
    return len(thrown) == len(named) and any(
        all(card.could_be(name) for card, name in zip(order, named, strict=True)) for order in (thrown, thrown[::-1])
    )


def _where(best: Option, made: Option) -> str:
    gains = {
        "in your hand": best.hand - made.hand,
        "in the crib": best.crib - made.crib,
        "in the pegging": best.pegging - made.pegging,
    }
    return max(gains, key=gains.__getitem__)
