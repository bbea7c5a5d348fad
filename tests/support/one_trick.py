"""Players with one idea each, who should get nowhere against the computer."""

import sys
from dataclasses import replace

from accessible_cards.commands import Lay, Pass
from accessible_cards.games import find_game
from accessible_cards.games.chase_the_ace.rules import Stick, Swap
from accessible_cards.games.cheat.rules import Call, Claim
from accessible_cards.table.game import Choice
from accessible_cards.table.seats import Level
from accessible_cards.table.simulate import simulate


def laying(pick):
    """By rank. It makes any call that is due, such as last card, and otherwise takes the first move on offer."""

    def trick(view):
        lays = [move for move in view.moves if isinstance(move, Lay)]
        if not isinstance(view.moves[0], Lay):
            return view.moves[0]
        return pick(lays, key=lambda move: move.card.rank)

    return trick


def always(kind):
    return lambda view: next((move for move in view.moves if isinstance(move, kind)), view.moves[0])


def cheating(claim, *, always_calls=False):
    """Even these call a claim that would win the game."""

    def trick(view):
        if Call() in view.moves:
            return Call() if always_calls or view.state.out else Pass()
        return claim(view)

    return trick


def most_alike(view):
    return max(view.moves, key=lambda claim: claim.count)


def fewest_alike(view):
    return min(view.moves, key=lambda claim: claim.count)


def dumping(cover, after=0):
    """Lays all but one card, which then goes out honestly. The first `after` claims are true."""

    def claim(view):
        state, seat = view.state, view.seat
        made = state.caught[seat] + state.cleared[seat] + (state.stood[seat] if state.stood else 0)
        if len(view.moves) == 1 or made < after:
            return most_alike(view)
        return replace(cover(view), cards=view.hand[1:])

    return cheating(claim)


def one_card(view):
    return Claim(1, most_alike(view).rank)


_BY_RANK = {"lays highest": laying(max), "lays lowest": laying(min)}
TRICKS = {
    "cribbage": _BY_RANK,
    "99": _BY_RANK,
    "snip-snap-snorum": _BY_RANK,
    "chase-the-ace": {"always sticks": always(Stick), "always swaps": always(Swap)},
    "blackberries": _BY_RANK,
    "cheat": {
        "dumps as one card": dumping(one_card),
        "dumps as its longest rank": dumping(most_alike),
        "dumps as one card after two true claims": dumping(one_card, after=2),
        "dumps as its longest rank after two true claims": dumping(most_alike, after=2),
        "never lies, longest rank first": cheating(most_alike),
        "never lies, shortest rank first": cheating(fewest_alike),
        "always calls": cheating(most_alike, always_calls=True),
    },
}


def wins_of(game_id, trick, games, seed, *, level=Level.HARD, rivals=2, rules=None):
    """How many games the trick wins, from each seat in turn."""
    game, play = find_game(game_id), TRICKS[game_id][trick]

    def choose(view, seated_as, random):
        return Choice(play(view), "") if seated_as is Level.EASY else game.choose(view, level, random)

    levels = (Level.EASY, *[level] * rivals)
    return sum(0 in winners for winners in simulate(replace(game, choose=choose), levels, games, seed, rules or {}))


if __name__ == "__main__":
    for game_id in sys.argv[1:] or TRICKS:
        for trick in TRICKS[game_id]:
            print(f"{game_id}, {trick}: {wins_of(game_id, trick, 50, seed=2)} of 50", flush=True)
