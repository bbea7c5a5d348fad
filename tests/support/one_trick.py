"""Players with one idea each, who should get nowhere against the computer."""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

from accessible_cards.cards import by_rank
from accessible_cards.commands import Lay, Pass
from accessible_cards.games import find_game
from accessible_cards.games.chase_the_ace.rules import Stick, Swap
from accessible_cards.games.cheat.rules import LARGEST_CLAIM, MOST_UNNOTICED, Call, Claim
from accessible_cards.kits.melds.bot import takes_by_eye
from accessible_cards.kits.melds.rules import left_by
from accessible_cards.kits.melds.state import Discard, Take
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.simulate import simulate
from tests.support.tables import table_for


def laying(pick):
    """By rank. It makes any call that is due, such as last card, and otherwise takes the first move on offer."""

    def trick(view):
        lays = [move for move in view.moves if isinstance(move, Lay)]
        if not isinstance(view.moves[0], Lay):
            return view.moves[0]
        return pick(lays, key=lambda move: move.card.rank)

    return trick


def in_tricks(lays, passes=max):
    def height(move):
        return sum(card.rank.ace_high for card in getattr(move, "cards", None) or [move.card])

    return lambda view: (passes if view.waiting else lays)(view.moves, key=height)


def always(kind):
    return lambda view: next((move for move in view.moves if isinstance(move, kind)), view.moves[0])


def melding(takes, ends=lambda view, move: True):
    """It discards whatever leaves least."""

    def trick(view):
        if not view.state.drawn:
            return Take() if Take() in view.moves and takes(view) else view.moves[0]
        return next(move for move in view.moves if isinstance(move, Discard) or ends(view, move))

    return trick


def melds(view):
    return takes_by_eye(view, Level.NORMAL, Random(0))


def is_gin(view, move):
    return not left_by(view.state, view.hand)[move.card]


def is_low(view):
    return view.state.pile[-1].rank < min(5, by_rank(view.hand)[-1].rank)


def cheating(claim, *, calls=lambda state: False):
    """Even these call a claim that would win the game."""

    def trick(view):
        if Call() in view.moves:
            return Call() if view.state.out or calls(view.state) else Pass()
        return claim(view)

    return trick


def most_alike(view):
    return max(view.moves, key=lambda claim: claim.count)


def fewest_alike(view):
    return min(view.moves, key=lambda claim: claim.count)


def one_card(view):
    return Claim(1, most_alike(view).rank)


def eight_cards(view):
    return Claim(LARGEST_CLAIM, most_alike(view).rank)


def fresh_rank(view):
    """The longest rank that this seat has not claimed in this pile."""
    claimed = {each.rank for each in view.state.claims if each.seat == view.seat}
    return max(view.moves, key=lambda claim: (claim.rank not in claimed, claim.count))


def odd_first(view):
    held = Counter(card.rank for card in view.hand)
    return tuple(sorted(view.hand, key=lambda card: (held[card.rank], card.rank)))


def dump(cover, keep=1):
    return lambda view: replace(cover(view), cards=view.hand[keep:])


def padded(cover, over=MOST_UNNOTICED):
    """The cards claimed, and odd ones as well. One card is kept to go out on."""

    def lie(view):
        claim = cover(view)
        odd = tuple(card for card in odd_first(view) if card.rank is not claim.rank)
        return replace(claim, cards=claim.cards + odd[:-1][:over])

    return lie


def swapped(cover, over=0):
    """Odd cards in place of those claimed. The longest rank is kept to go out on."""

    def lie(view):
        claim, odd = cover(view), odd_first(view)[: -most_alike(view).count]
        count = min(claim.count, len(odd))
        return Claim(count, claim.rank, odd[: count + over])

    return lie


def lying(lie, when=lambda view: True, otherwise=most_alike):
    return cheating(lambda view: lie(view) if len(view.moves) > 1 and when(view) else otherwise(view))


def claims_made(view):
    state, seat = view.state, view.seat
    return state.caught[seat] + state.cleared[seat] + (state.stood[seat] if state.stood else 0)


def after(claims):
    return lambda view: claims_made(view) >= claims


def every(turns):
    return lambda view: claims_made(view) % turns == turns - 1


def found_honest(view):
    return view.state.cleared[view.seat] > view.state.caught[view.seat]


def never_caught(view):
    return not view.state.caught[view.seat]


def nearly_out(view):
    """All but the longest rank can go under a claim of that rank, unnoticed."""
    return len(view.moves) > 2 and len(view.hand) <= 2 * most_alike(view).count + MOST_UNNOTICED


_COVERS = {"one card": one_card, "its longest rank": most_alike, "eight cards": eight_cards}
_LIES = {
    "adds one card": padded(most_alike, 1),
    "adds three cards": padded(most_alike),
    "adds three cards to its shortest rank": padded(fewest_alike),
    "swaps in odd cards": swapped(fresh_rank),
    "swaps in odd cards and adds three": swapped(fresh_rank, MOST_UNNOTICED),
}
_TIMES = {
    "always": after(0),
    "after three true claims": after(3),
    "after seven true claims": after(7),
    "every other turn": every(2),
    "every third turn": every(3),
    "once found honest": found_honest,
    "until caught": never_caught,
}
_LAST_DUMP = swapped(most_alike, MOST_UNNOTICED)
_BY_RANK = {"lays highest": laying(max), "lays lowest": laying(min)}
_DRAWING = {"never takes": melding(lambda view: False), "takes low cards": melding(is_low)}
TRICKS = {
    "cribbage": _BY_RANK,
    "99": _BY_RANK,
    "snip-snap-snorum": _BY_RANK,
    "chase-the-ace": {"always sticks": always(Stick), "always swaps": always(Swap)},
    "blackberries": _BY_RANK,
    "gin-rummy": _DRAWING | {"knocks at once": melding(melds), "waits for gin": melding(melds, is_gin)},
    "3-to-13": _DRAWING | {"takes whatever melds": melding(melds)},
    "hearts": {
        "passes high and lays lowest": in_tricks(min, max),
        "passes high and lays highest": in_tricks(max, max),
        "passes low and lays highest, for the moon": in_tricks(max, min),
    },
    "whist": {"lays highest": in_tricks(max), "lays lowest": in_tricks(min)},
    "cheat": {
        **{
            f"dumps as {name}, true claims first: {claims}": lying(dump(cover), after(claims))
            for name, cover in _COVERS.items()
            for claims in (0, 1, 2, 3, 6, 9)
        },
        "dumps everything": lying(dump(most_alike, keep=0)),
        **{f"{how}, {time}": lying(lie, when) for how, lie in _LIES.items() for time, when in _TIMES.items()},
        "dumps once it would go unnoticed, longest rank first": lying(_LAST_DUMP, nearly_out),
        "dumps once it would go unnoticed, shortest rank first": lying(_LAST_DUMP, nearly_out, fewest_alike),
        "never lies, longest rank first": cheating(most_alike),
        "never lies, shortest rank first": cheating(fewest_alike),
        "always calls": cheating(most_alike, calls=lambda state: True),
        "calls claims of four or more": cheating(most_alike, calls=lambda state: state.claim.count >= 4),
        "calls anyone nearly out": cheating(most_alike, calls=lambda state: state.counts[state.claimer] <= 12),
    },
}


def wins_of(game_id, trick, games, seed, *, level=Level.HARD, rivals=2, rules=None):
    """How many games the trick wins, from each seat in turn."""
    game, play = find_game(game_id), TRICKS[game_id][trick]

    def choose(view, seated_as, random):
        return Choice(play(view), "") if seated_as is Level.EASY else game.choose(view, level, random)

    levels = (Level.EASY, *[level] * (table_for(game_id, rivals + 1) - 1))
    if len(levels) in game.partners_at:
        levels = (Level.EASY, level) * 2
    return sum(0 in winners for winners in simulate(replace(game, choose=choose), levels, games, seed, rules or {}))


if __name__ == "__main__":
    for game_id in sys.argv[1:] or TRICKS:
        for trick in TRICKS[game_id]:
            print(f"{game_id}, {trick}: {wins_of(game_id, trick, 50, seed=2)} of 50", flush=True)
