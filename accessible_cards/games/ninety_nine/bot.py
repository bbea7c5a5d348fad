"""99's computer players. Hard plays the round out many times, with the pack as far as it can be followed."""

from random import Random

from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.commands import Lay
from accessible_cards.english import a_rank, figure
from accessible_cards.games.ninety_nine.rules import LIMIT, NinetyNine, total_after
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_SPECIAL = (Rank.TEN, Rank.NINE, Rank.FOUR, Rank.THREE)
_SPEND_FIRST = (*(rank for rank in reversed(Rank) if rank not in _SPECIAL), Rank.NINE, Rank.FOUR, Rank.THREE, Rank.TEN)
_PLACE = {rank: place for place, rank in enumerate(_SPEND_FIRST)}
_EASY_WHIM = 0.5
_TRIALS = 60
_LONGEST_TRIAL = 80
_TRUST = 0.99
"""Each further card in a trial is one more guess at how someone will play."""
_CLEAR_GAIN = 0.04
"""A smaller gain over the usual card is more likely luck in the trials."""


def choose(view: View[NinetyNine], level: Level, random: Random) -> Choice:
    cards = {move.card.rank: move.card for move in view.moves if isinstance(move, Lay)}
    if not cards:
        return Choice(view.moves[0], "Say can't go: every card you hold would pass 99.")
    ranks = sorted(cards, key=_PLACE.__getitem__)
    rank = ranks[0]
    if level is Level.EASY and random.random() < _EASY_WHIM:
        rank = random.choice(ranks)
    elif level is Level.HARD and len(ranks) > 1:
        rank = _best_in_trials(view, ranks, random)
    return Choice(Lay(cards[rank]), f"Lay your {rank.word}: {_reason(view, rank, ranks)}.")


def _best_in_trials(view: View[NinetyNine], ranks: list[Rank], random: Random) -> Rank:
    state = view.state
    placed = {*view.hand, *state.pile, *view.pack, *(card for hand in view.known_hands for card in hand)}
    unplaced = [card for card in PACK if card not in placed]
    losses = dict.fromkeys(ranks, 0.0)
    losses[ranks[0]] -= _CLEAR_GAIN * _TRIALS / (sum(map(bool, state.counts)) - 1)
    for _ in range(_TRIALS):
        hands, pack = _guess_cards(view, random.sample(unplaced, len(unplaced)))
        for rank in ranks:
            losses[rank] += _loss(view, rank, [hand.copy() for hand in hands], pack.copy())
    return min(ranks, key=losses.__getitem__)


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


def _loss(view: View[NinetyNine], rank: Rank, hands: list[list[Rank]], pack: list[Rank]) -> float:
    """1 if this seat is the one to be stuck when everyone goes on in the usual way, and less than 0 if another is."""
    total, house = view.state.total, view.house
    turn, step = 0, 1 if view.state.clockwise else -1
    for drawn in range(_LONGEST_TRIAL):
        total = total_after(total, rank, house)
        step = -step if rank is Rank.FOUR else step
        pack.append(rank)
        hands[turn][hands[turn].index(rank)] = pack[drawn]
        turn = (turn + step) % len(hands)
        for rank in sorted(hands[turn], key=_PLACE.__getitem__):
            if rank in _SPECIAL or total + min(rank, 10) <= LIMIT:
                break
        else:
            return _TRUST**drawn * (-1 / (len(hands) - 1) if turn else 1)
    return 0


def _reason(view: View[NinetyNine], rank: Rank, ranks: list[Rank]) -> str:
    total = total_after(view.state.total, rank, view.house)
    kept = [card.rank for card in view.hand]
    kept.remove(rank)
    specials = [each for each in _SPECIAL if each in kept]
    if len(ranks) == 1:
        return "you hold nothing else" if set(kept) == {rank} else "nothing else goes"
    if total == LIMIT > view.state.total:
        coming = view.pack[0] if view.pack else None
        if coming and coming.rank in _SPECIAL:
            return f"it makes 99, and the {coming.rank.word} comes round to you next"
        if specials:
            return f"it makes 99, and your {specials[0].word} will still go"
        return "it makes 99, which may leave someone stuck"
    if rank is not ranks[0] and view.pack and view.pack[0]:
        return f"it does best with the cards coming round, and you will draw {a_rank(view.pack[0].rank)}"
    if rank is Rank.TEN and total < view.state.total:
        return f"it brings the total down to {figure(total)}"
    if rank is Rank.FOUR and sum(map(bool, view.state.counts)) > 2:
        return f"it sends {figure(total)} back the other way"
    if rank in _SPECIAL:
        return f"it leaves the next player on {figure(total)}"
    if specials:
        return f"it saves your {specials[0].word}, which goes on any total"
    if rank is ranks[0]:
        return "it spends your highest card that still goes"
    return f"it keeps the total down to {figure(total)} while you draw for a better card"
