"""Cheat's computer players. An honest turn sheds one rank, so a hand is as far from out as it has ranks."""

from random import Random

from accessible_cards.cards import Cards, Rank, by_rank
from accessible_cards.commands import Pass
from accessible_cards.english import grouped_by_rank, number_words, of_a_rank
from accessible_cards.games.cheat.rules import LARGEST_CLAIM, Call, Cheat, Claim
from accessible_cards.games.odds import chance_of_holding
from accessible_cards.table.game import Choice
from accessible_cards.table.seats import Level
from accessible_cards.table.view import View

_BOTH_PACKS = 104
_BLUFFS = {Level.EASY: 0.2, Level.NORMAL: 0.25, Level.HARD: 0.6}
_EASY_CALLS = 0.12
_EASY_SPLITS = 0.25
_RANK_BLUFFS = 0.7
_NORMAL_CALLS = 0.5
_USUAL_LYING = 0.2
_BENEFIT_OF_DOUBT = 3
"""How many claims' worth of trust a player starts with."""
_UNLIKELY = 0.15
_WORTH_DUMPING = 6
"""With fewer cards than this, a hand is nearly out by honest means."""
_CHECKS_TO_TRUST = 2
_CARDS_TO_A_CLAIM = 17
"""A claim of one from more cards than this, or of two from twice as many, is oddly small."""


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
        bluff = _hide_odd_cards(groups, random)
        assert isinstance(bluff.move, Claim)
        if not _fear_of_a_dump(view.state, view.seat, bluff.move.count):
            return bluff
    return _honest(groups[-1], "it is true, so anyone who calls picks up the pile")


def _nerve(view: View[Cheat]) -> float:
    """Falls as the pile grows, and as this seat is found out."""
    state = view.state
    return 1 / (1 + state.caught[view.seat] / 2 + len(state.claims) / 10)


def _honest(cards: Cards, reason: str) -> Choice:
    claim = Claim(len(cards), cards[0].rank, cards)
    return Choice(claim, f"Lay {of_a_rank(claim.count, claim.rank)}: {reason}.")


def _hide_odd_cards(groups: list[Cards], random: Random) -> Choice:
    """Two ranks go at once, under a claim that this hand could have made, so that no other hand disproves it."""
    odd, cover, most = groups[0], groups[1], groups[-1]
    if len(odd + cover) <= len(most) and random.random() < _RANK_BLUFFS:
        return _bluff(odd + cover, len(odd + cover), most[0].rank)
    return _bluff(odd + cover, len(cover), cover[0].rank)


def _bluff(cards: Cards, count: int, rank: Rank) -> Choice:
    why = f"Lay {grouped_by_rank(cards)} as {of_a_rank(count, rank)}: the bluff sheds two ranks in one turn."
    return Choice(Claim(count, rank, cards), why)


def _judge(view: View[Cheat], level: Level, random: Random) -> Choice:
    state, claim = view.state, view.state.claim
    if state.out:
        return Choice(Call(), "Call cheat: if this claim stands, the game is lost.")
    known = view.hand if level is Level.EASY else view.hand + view.remembered
    seen = sum(card.rank is claim.rank for card in known)
    if seen + claim.count > LARGEST_CLAIM:
        some = "all" if seen == LARGEST_CLAIM else f"{number_words(seen)} of the"
        return Choice(Call(), f"Call cheat: you have seen {some} eight {claim.rank.plural}, so it cannot be true.")
    if level is not Level.EASY and (fear := _fear_of_a_dump(state, state.claimer, claim.count)):
        return Choice(Call(), f"Call cheat: {fear}, and this claim could hide nearly a whole hand.")
    unseen = _BOTH_PACKS - len(known)
    could_hold = chance_of_holding(LARGEST_CLAIM - seen, unseen, state.counts[state.claimer], claim.count)
    if level is Level.EASY:
        calls = random.random() < _EASY_CALLS
    else:
        needed = _odds_needed(view) if level is Level.HARD else _NORMAL_CALLS
        calls = _chance_of_lie(state, could_hold) > needed * random.uniform(0.6, 1.4)
    if calls:
        return Choice(Call(), f"Call cheat: {_grounds(view, could_hold)}.")
    if could_hold < _UNLIKELY or _lies_known(state):
        return Choice(Pass(), "Pass: it may be a lie, but if it is true you take the pile.")
    return Choice(Pass(), "Pass: the claim could well be true.")


def _fear_of_a_dump(state: Cheat, seat: int, claimed: int) -> str:
    """Nobody sees how many cards went down, and all but one would win next turn. Calling every claim would lose to
    an honest player, so these are the few that are always checked.
    """
    held, caught, cleared = state.counts[seat], state.caught[seat], state.cleared[seat]
    if held < _WORTH_DUMPING:
        return ""
    if caught and caught >= cleared:
        return "this player has lied before"
    if not cleared and not (state.stood and state.stood[seat]):
        return "nobody has checked this player yet"
    oddly_small = claimed * _CARDS_TO_A_CLAIM < held
    return "so big a hand has more to lay" if oddly_small and cleared < _CHECKS_TO_TRUST else ""


def _lies_known(state: Cheat) -> int:
    return state.caught[state.claimer] + (state.miscounted[state.claimer] if state.miscounted else 0)


def _claimed_already(state: Cheat) -> bool:
    """An honest player lays the whole of a rank at once."""
    return any(each.seat == state.claimer and each.rank is state.claim.rank for each in state.claims[:-1])


def _chance_of_lie(state: Cheat, could_hold: float) -> float:
    claimer, lies = state.claimer, _lies_known(state)
    # A claim that stood with the right number of cards is only half a sign of honesty.
    unrefuted = state.stood[claimer] - state.miscounted[claimer] if state.stood else 0
    record = lies + state.cleared[claimer] + unrefuted / 2
    lying = (lies + _USUAL_LYING * _BENEFIT_OF_DOUBT) / (record + _BENEFIT_OF_DOUBT)
    plausible = min(1, could_hold / _UNLIKELY + 0.2) / (3 if _claimed_already(state) else 1)
    return lying / (lying + (1 - lying) * plausible)


def _ranks_in_pile(view: View[Cheat]) -> set[int]:
    claimed = {each.rank for each in view.state.claims if each.seat != view.seat}
    return claimed | {card.rank for card in view.remembered}


def _odds_needed(view: View[Cheat]) -> float:
    """A wrong call costs a turn for each new rank, and a right one sets back only one of the opponents."""
    in_pile = _ranks_in_pile(view)
    cost = len(in_pile - {card.rank for card in view.hand}) + 0.5
    gain = (1 + len(in_pile) / 2) / (len(view.state.counts) - 1)
    return cost / (cost + gain)


def _grounds(view: View[Cheat], could_hold: float) -> str:
    state, claim = view.state, view.state.claim
    if _claimed_already(state):
        return f"this player has claimed {claim.rank.plural} already"
    if could_hold < _UNLIKELY:
        return f"this player is unlikely to hold {of_a_rank(claim.count, claim.rank)}"
    if _lies_known(state):
        return "this player has lied before"
    if _ranks_in_pile(view) <= {card.rank for card in view.hand}:
        return "a wrong call costs little, as you already hold every rank claimed"
    return "it is a gamble, but a liar would take the whole pile"
