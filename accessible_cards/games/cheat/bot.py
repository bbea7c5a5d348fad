"""Cheat's computer players. An honest turn sheds one rank, so a hand is as far from out as it has ranks."""

from random import Random

from accessible_cards.cards import Cards, Rank, by_rank
from accessible_cards.commands import Pass
from accessible_cards.english import grouped_by_rank, number_words, of_a_rank
from accessible_cards.games.cheat.rules import LARGEST_CLAIM, Call, Cheat, Claim
from accessible_cards.games.odds import chance_of_holding
from accessible_cards.table.dealing import View
from accessible_cards.table.game import Choice
from accessible_cards.table.seats import Level

_BOTH_PACKS = 104
_BLUFFS = {Level.EASY: 0.2, Level.NORMAL: 0.25, Level.HARD: 0.6}
_EASY_CALLS = 0.12
_EASY_SPLITS = 0.25
_NORMAL_CALLS = 0.5


def choose(view: View[Cheat], level: Level, random: Random) -> Choice:
    return _judge(view, level, random) if Call() in view.moves else _claim(view, level, random)


def _claim(view: View[Cheat], level: Level, random: Random) -> Choice:
    hand = by_rank(view.hand)
    groups = [tuple(card for card in hand if card.rank is rank) for rank in sorted({card.rank for card in hand})]
    random.shuffle(groups)
    if len(groups) == 1:
        return _honest(groups[0], "it is true, and it puts you out")
    if level is Level.EASY:
        if random.random() < _BLUFFS[level]:
            return _bluff(groups[0] + groups[1][:1], random.randint(1, 4), random.choice(list(Rank)))
        return _honest(groups[0][:1] if random.random() < _EASY_SPLITS else groups[0], "it is true")
    groups.sort(key=len)
    if len(groups) > 2 and random.random() < _BLUFFS[level] * (_nerve(view) if level is Level.HARD else 1):
        return _hide_odd_cards(groups, level, random)
    return _honest(groups[-1], "it is true, so anyone who calls picks up the pile")


def _nerve(view: View[Cheat]) -> float:
    """Falls as the pile grows, and as this seat is found out."""
    state = view.state
    return 1 / (1 + state.caught[view.seat] / 2 + len(state.claims) / 10)


def _honest(cards: Cards, reason: str) -> Choice:
    claim = Claim(len(cards), cards[0].rank, cards)
    return Choice(claim, f"Lay {of_a_rank(claim.count, claim.rank)}: {reason}.")


def _hide_odd_cards(groups: list[Cards], level: Level, random: Random) -> Choice:
    """Two ranks go at once, under a claim that nobody can disprove from their own hand."""
    odd, cover = groups[:2]
    if level is Level.HARD and random.random() < 0.5:
        return _bluff(odd + cover, len(cover), cover[0].rank)
    return _bluff(odd + cover, min(len(odd + cover), LARGEST_CLAIM), groups[-1][0].rank)


def _bluff(cards: Cards, count: int, rank: Rank) -> Choice:
    why = f"Lay {grouped_by_rank(cards)} as {of_a_rank(count, rank)}: the bluff sheds two ranks in one turn."
    return Choice(Claim(count, rank, cards), why)


def _judge(view: View[Cheat], level: Level, random: Random) -> Choice:
    state, claim = view.state, view.state.claim
    if state.out:
        return Choice(Call(), "Call cheat: if this claim stands, the game is lost.")
    known = view.hand if level is Level.EASY else view.hand + view.remembered
    mine = sum(card.rank is claim.rank for card in known)
    if mine + claim.count > LARGEST_CLAIM:
        return Choice(Call(), f"Call cheat: you have seen {number_words(mine)} of the eight {claim.rank.plural}.")
    if level is Level.EASY:
        calls = random.random() < _EASY_CALLS
    else:
        needed = _odds_needed(view) if level is Level.HARD else _NORMAL_CALLS
        calls = _chance_of_lie(view, mine) > needed * random.uniform(0.6, 1.4)
    if calls:
        return Choice(Call(), "Call cheat: the claim is doubtful enough to be worth the risk.")
    return Choice(Pass(), "Pass: the claim may well be true, and a wrong call takes the pile.")


def _chance_of_lie(view: View[Cheat], mine: int) -> float:
    state, claim, claimer = view.state, view.state.claim, view.state.claimer
    lying = (state.caught[claimer] + 0.6) / (state.caught[claimer] + state.cleared[claimer] + 3)
    unseen = _BOTH_PACKS - len(view.hand) - len(view.remembered)
    could = chance_of_holding(LARGEST_CLAIM - mine, unseen, state.counts[claimer], claim.count)
    return lying / (lying + (1 - lying) * min(1, 0.3 + 3 * could))


def _odds_needed(view: View[Cheat]) -> float:
    state = view.state
    in_pile = {rank for _, _, rank in state.claims} | {card.rank for card in view.remembered}
    cost = len(in_pile - {card.rank for card in view.hand}) + 0.3
    gain = (1 + len(in_pile) / 2) / (len(state.counts) - 1)
    return cost / (cost + gain)
