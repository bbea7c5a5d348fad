"""99's computer players. Hard plays the round out many times, with the pack as far as it can be followed."""

from random import Random

from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.commands import Lay
from accessible_cards.english import a_rank, figure
from accessible_cards.games.ninety_nine.playing_out import UsualPlay
from accessible_cards.games.ninety_nine.powers import LIMIT, Sums
from accessible_cards.games.ninety_nine.rules import LayAs, NinetyNine
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

Way = tuple[Rank, int]
"""A card, and what it adds."""

_EASY_WHIM = 0.5
_TRIALS = 60
_LONGEST_TRIAL = 80
_TRUST = 0.99
"""Each further card in a trial is one more guess at how someone will play."""
_CLEAR_GAIN = 0.04
"""A smaller gain over the usual card is more likely luck in the trials."""


def choose(view: View[NinetyNine], level: Level, random: Random) -> Choice:
    usual = UsualPlay(Sums(view.house))
    moves = {_way(usual.sums, move): move for move in view.moves if isinstance(move, Lay)}
    if not moves:
        return Choice(view.moves[0], "Say can't go: every card you hold would pass 99.")
    ways = sorted(moves, key=lambda way: (usual.place[way[0]], -way[1]))
    way = ways[0]
    if level is Level.EASY and random.random() < _EASY_WHIM:
        way = random.choice(ways)
    elif level is Level.HARD and len(ways) > 1:
        way = _best_in_trials(view, usual, ways, random)
    move = moves[way]
    choice = f", {move.choice}" if isinstance(move, LayAs) else ""
    return Choice(move, f"Lay your {move.card.rank.word}{choice}: {_reason(view, usual, way, ways)}.")


def _way(sums: Sums, move: Lay) -> Way:
    return move.card.rank, move.adds if isinstance(move, LayAs) else sums.ways[move.card.rank][0]


def _best_in_trials(view: View[NinetyNine], usual: UsualPlay, ways: list[Way], random: Random) -> Way:
    state = view.state
    placed = {*view.hand, *state.pile, *view.pack, *(card for hand in view.known_hands for card in hand)}
    unplaced = [card for card in PACK if card not in placed]
    losses = dict.fromkeys(ways, 0.0)
    losses[ways[0]] -= _CLEAR_GAIN * _TRIALS / (sum(map(bool, state.counts)) - 1)
    for _ in range(_TRIALS):
        hands, pack = _guess_cards(view, random.sample(unplaced, len(unplaced)))
        for way in ways:
            losses[way] += _loss(view, usual, way, [hand.copy() for hand in hands], pack.copy())
    return min(ways, key=losses.__getitem__)


def _guess_cards(view: View[NinetyNine], unplaced: list[Card]) -> tuple[list[list[Rank]], list[Rank]]:
    """The hands of those still in, clockwise from this seat, and the pack followed by the pile."""
    counts = view.state.counts
    hands = [list(view.hand)]
    for seat in (*range(view.seat + 1, len(counts)), *range(view.seat)):
        if counts[seat]:
            known = view.known_hands[seat]
            hands.append([*known, *(unplaced.pop() for _ in range(counts[seat] - len(known)))])
    pack = [card or unplaced.pop() for card in view.pack] or unplaced
    return [[card.rank for card in hand] for hand in hands], [card.rank for card in (*pack, *view.state.pile)]


def _loss(view: View[NinetyNine], usual: UsualPlay, way: Way, hands: list[list[Rank]], pack: list[Rank]) -> float:
    """1 if this seat is the one to be stuck when everyone goes on in the usual way, and less than 0 if another is."""
    step = 1 if view.state.clockwise else -1
    if not (stuck := usual.until_stuck(view.state.total, step, way, hands, pack, _LONGEST_TRIAL)):
        return 0
    turn, drawn = stuck
    return _TRUST**drawn * (-1 / (len(hands) - 1) if turn else 1)


def _reason(view: View[NinetyNine], usual: UsualPlay, way: Way, ways: list[Way]) -> str:
    sums, rank = usual.sums, way[0]
    total, power = sums.after(view.state.total, *way), sums.power[rank]
    kept = [card.rank for card in view.hand]
    kept.remove(rank)
    specials = sorted(filter(sums.always_goes, kept), key=lambda each: (sums.ways[each][0], usual.place[each]))
    if len(ways) == 1:
        return "you hold nothing else" if set(kept) == {rank} else "nothing else goes"
    if total == LIMIT > view.state.total:
        coming = view.pack[0] if view.pack else None
        if coming and sums.always_goes(coming.rank):
            return f"it makes 99, and the {coming.rank.word} comes round to you next"
        if specials:
            return f"it makes 99, and your {specials[0].word} will still go"
        return "it makes 99, which may leave someone stuck"
    if way != ways[0] and view.pack and view.pack[0]:
        return f"it does best with the cards coming round, and you will draw {a_rank(view.pack[0].rank)}"
    if total < view.state.total:
        return f"it brings the total down to {figure(total)}"
    if power.reverses and sum(map(bool, view.state.counts)) > 2:
        return f"it sends {figure(total)} back the other way"
    if power.skips:
        return f"it makes {figure(total)}, and the next player misses a turn"
    if sums.always_goes(rank):
        return f"it leaves the next player on {figure(total)}"
    if specials:
        return f"it saves your {specials[0].word}, which goes on any total"
    if way == ways[0]:
        return "it spends your highest card that still goes"
    return f"it keeps the total down to {figure(total)} while you draw for a better card"
