"""Cribbage's computer players."""

from random import Random

from accessible_cards.commands import Lay
from accessible_cards.english import number_words
from accessible_cards.games.cribbage.bot.discards import best_option, options
from accessible_cards.games.cribbage.bot.hints import discard_hint, lay_hint
from accessible_cards.games.cribbage.bot.pegging import best_rank, current_count
from accessible_cards.games.cribbage.scoring import score_hand, spoken_count
from accessible_cards.games.cribbage.state import Count, Cribbage, Discard
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_MISJUDGES = {Level.EASY: 3.0, Level.NORMAL: 1.0}
"""The usual error, in points, in a player's idea of a hand."""
_EASY_NOTICES = 0.5


def choose(view: View[Cribbage], level: Level, random: Random) -> Choice:
    match view.moves[0]:
        case Discard():
            return _discard(view, level, random)
        case Lay():
            return _lay(view, level, random)
        case Count():
            return _count(view)
    return Choice(view.moves[0], "Say go: every card you hold would pass 31.")


def _discard(view: View[Cribbage], level: Level, random: Random) -> Choice:
    found = options(view)
    if level is Level.HARD:
        chosen = best_option(view, found)
    else:
        chosen = max(found, key=lambda option: random.gauss(option.hand, _MISJUDGES[level]))
    return Choice(Discard(chosen.thrown), discard_hint(view, chosen, found))


def _lay(view: View[Cribbage], level: Level, random: Random) -> Choice:
    cards = {move.card.rank.value: move.card for move in view.moves if isinstance(move, Lay)}
    count, ranks = current_count(view), list(cards)
    random.shuffle(ranks)
    if len(ranks) == 1 or (level is Level.EASY and random.random() > _EASY_NOTICES):
        rank = ranks[0]
    elif level is Level.HARD:
        rank = best_rank(view)
    else:
        rank = max(ranks, key=(count.merits if level is Level.NORMAL else count.points).__getitem__)
    return Choice(Lay(cards[rank]), lay_hint(view, cards[rank]))


def _count(view: View[Cribbage]) -> Choice:
    state = view.state
    assert state.starter
    place = state.to_show[0]
    scored = score_hand(state.hands[place], state.starter, crib=state.is_crib(place))
    points = sum(each.points for each in scored)
    if not points:
        return Choice(Count(0), "Say nineteen, for nothing: these cards do not score.")
    return Choice(Count(points), f"Say {number_words(points)}: {spoken_count(scored).lower()}")
