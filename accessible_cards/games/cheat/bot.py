"""Cheat's computer players. An honest turn sheds one rank, so a hand is as far from out as it has ranks."""

from collections.abc import Sequence
from itertools import accumulate, chain
from random import Random

from accessible_cards.cards import Cards, Rank, by_rank
from accessible_cards.commands import Pass
from accessible_cards.english import grouped_by_rank, number_words, of_a_rank
from accessible_cards.games.cheat.rules import MOST_UNNOTICED, Call, Cheat, Claim, Claimed, of_each_rank, ranks_to_claim
from accessible_cards.kits.odds import chance_of_holding
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_BLUFFS = {Level.EASY: 0.2, Level.NORMAL: 0.25, Level.HARD: 0.7}
_EASY_CALLS = 0.12
_EASY_SPLITS = 0.25
_NORMAL_CALLS = 0.5
_USUAL_LYING = 0.2
_BENEFIT_OF_DOUBT = 1
"""How many claims' worth of trust a player starts with."""
_UNLIKELY = 0.15
_NEARLY_OUT = 12
"""From this many cards, one unnoticed lie can leave a single rank."""
_SMALL_PILE = 3
"""In claims."""
_CHECKS_TO_A_LIE = 3
"""Distrust must wear off, or two players would call each other for ever."""


def choose(view: View[Cheat], level: Level, random: Random) -> Choice:
    return _judge(view, level, random) if Call() in view.moves else _claim(view, level, random)


def _claim(view: View[Cheat], level: Level, random: Random) -> Choice:
    hand = by_rank(view.hand)
    groups = [tuple(card for card in hand if card.rank is rank) for rank in sorted({card.rank for card in hand})]
    random.shuffle(groups)
    if len(ranks := ranks_to_claim(view.state, view.house)) < len(Rank):
        return _in_sequence(view, groups, ranks, level, random)
    if len(groups) == 1:
        return _honest(groups[0], "it is true, and it puts you out")
    if level is Level.EASY:
        if random.random() < _BLUFFS[level]:
            return _bluff(groups[0] + groups[1][:1], random.randint(1, 4), random.choice(list(Rank)))
        return _honest(groups[0][:1] if random.random() < _EASY_SPLITS else groups[0], "it is true")
    groups.sort(key=len)
    state, seat = view.state, view.seat
    nerve = _BLUFFS[level] / (1 + state.caught[seat])
    if len(groups) > 2 and not _distrust(state, seat, level) and random.random() < nerve:
        bluff = _hide_odd_cards(view, groups)
        if bluff:
            return bluff
    # Hard keeps its longest rank as cover for bluffs, and to go out on.
    return _honest(groups[-2 if level is Level.HARD else -1], "it is true, so anyone who calls picks up the pile")


def _in_sequence(view: View[Cheat], groups: list[Cards], ranks: Sequence[Rank], level: Level, random: Random) -> Choice:
    """A hand with none of those ranks must lie. Hard sheds the cards that it would wait longest to lay."""
    if honest := [group for group in groups if group[0].rank in ranks]:
        cards = honest[0] if level is Level.EASY else max(honest, key=len)
        return _honest(cards, "it is true, and it puts you out" if len(groups) == 1 else "it is true, and it follows")
    cards, count = groups[0], len(groups[0])
    if level is not Level.EASY:
        if level is Level.HARD:
            groups.sort(key=lambda group: (-_turns_until(view, ranks, group[0].rank), len(group)))
        # A small claim is the hardest to disprove, and a last one is always called.
        spare = tuple(chain(*groups[:-1])) or groups[0][1:] or groups[0]
        count = min(len(spare), of_each_rank(view.house) // 4)
        cards = spare[: count + MOST_UNNOTICED * (level is Level.HARD)]
    claim = Claim(count, random.choice(ranks), cards)
    lie = f"{grouped_by_rank(cards)} as {of_a_rank(claim.count, claim.rank)}"
    return Choice(claim, f"Lay {lie}: nothing that you hold follows.")


def _turns_until(view: View[Cheat], ranks: Sequence[Rank], rank: Rank) -> int:
    """Where claims only go up, this seat's next ranks are known, unless someone calls."""
    players = sum(map(bool, view.state.counts))
    turns = (turn for turn in range(len(Rank)) if (ranks[0] + turn * players - rank) % len(Rank) == 0)
    return 0 if ranks[1:] else next(turns, len(Rank))


def _honest(cards: Cards, reason: str) -> Choice:
    claim = Claim(len(cards), cards[0].rank, cards)
    return Choice(claim, f"Lay {of_a_rank(claim.count, claim.rank)}: {reason}.")


def _hide_odd_cards(view: View[Cheat], groups: list[Cards]) -> Choice | None:
    """Short ranks go under a claim that this hand could have made, so that no other hand disproves it.

    The card counts would give away a false number, so that is kept for the bluff that leaves only one rank.
    """
    cover = max(groups, key=lambda group: (not _has_claimed(view.state.claims, view.seat, group[0].rank), len(group)))
    *fewer, all_but_one_rank = accumulate(groups[:-1])
    if len(all_but_one_rank) <= len(cover) + MOST_UNNOTICED:
        return _bluff(all_but_one_rank, min(len(all_but_one_rank), len(cover)), cover[0].rank)
    fitting = [cards for cards in fewer[1:] if len(cards) <= len(cover)]
    return _bluff(fitting[-1], len(fitting[-1]), cover[0].rank) if fitting else None


def _bluff(cards: Cards, count: int, rank: Rank) -> Choice:
    cards = cards[: count + MOST_UNNOTICED]
    why = f"Lay {grouped_by_rank(cards)} as {of_a_rank(count, rank)}: the bluff saves turns."
    return Choice(Claim(count, rank, cards), why)


def _judge(view: View[Cheat], level: Level, random: Random) -> Choice:
    state, claim = view.state, view.state.claim
    if state.out:
        return Choice(Call(), "Call cheat: if this claim stands, the game is lost.")
    if state.claims[-1].wad:
        return Choice(Call(), "Call cheat: that wad is far more cards than were claimed.")
    known = view.hand if level is Level.EASY else view.hand + view.remembered
    seen = sum(card.rank is claim.rank for card in known)
    each = of_each_rank(view.house)
    if seen + claim.count > each:
        some = "all" if seen == each else f"{number_words(seen)} of the"
        return Choice(
            Call(), f"Call cheat: you have seen {some} {number_words(each)} {claim.rank.plural}, so it cannot be true."
        )
    if level is not Level.EASY and view.house["sequence"] != "any":
        return _judge_in_sequence(view, seen, len(known), level, random)
    if level is not Level.EASY and (distrust := _distrust(state, state.claimer, level)):
        return Choice(Call(), f"Call cheat: {distrust}.")
    unseen = each * len(Rank) - len(known)
    could_hold = chance_of_holding(each - seen, unseen, state.counts[state.claimer], claim.count)
    if level is Level.EASY:
        calls = random.random() < _EASY_CALLS
    else:
        needed = _odds_needed(view) if level is Level.HARD else _NORMAL_CALLS
        calls = _chance_of_lie(state, could_hold) > needed * random.uniform(0.6, 1.4)
    if calls:
        return Choice(Call(), f"Call cheat: {_grounds(view, could_hold)}.")
    if could_hold < _UNLIKELY or _lies_known(state, state.claimer):
        return Choice(Pass(), "Pass: it may be a lie, but if it is true you take the pile.")
    return Choice(Pass(), "Pass: the claim could well be true.")


def _judge_in_sequence(view: View[Cheat], seen: int, known: int, level: Level, random: Random) -> Choice:
    """Everyone must lie now and then, so a past lie says little. A wrong call costs the whole pile."""
    state, each = view.state, of_each_rank(view.house)
    held = state.counts[state.claimer]
    could_hold = chance_of_holding(each - seen, each * len(Rank) - known, held, state.claim.count)
    doubtful = could_hold < _UNLIKELY and state.claims[1:] and held <= _NEARLY_OUT
    if doubtful and (len(state.claims) <= _SMALL_PILE if level is Level.HARD else random.random() < _NORMAL_CALLS):
        return Choice(Call(), f"Call cheat: {_grounds(view, could_hold)}.")
    return Choice(Pass(), "Pass: if the claim is true, you take the pile.")


def _lies_known(state: Cheat, seat: int) -> int:
    return state.caught[seat] + (state.miscounted[seat] if state.miscounted else 0)


def _distrust(state: Cheat, seat: int, level: Level) -> str:
    """Why this seat is sure to be called, if it is. A few extra cards now and then would outrun any honest hand."""
    lies = _lies_known(state, seat)
    if lies > state.cleared[seat]:
        return "this player has lied more often than they have been found honest"
    if level is Level.HARD and state.counts[seat] <= _NEARLY_OUT and lies * _CHECKS_TO_A_LIE > state.cleared[seat]:
        return "this player has lied before, and is nearly out"
    return ""


def _has_claimed(claims: Sequence[Claimed], seat: int, rank: Rank) -> bool:
    return any(each.seat == seat and each.rank is rank for each in claims)


def _claimed_already(state: Cheat) -> bool:
    """An honest player lays the whole of a rank at once."""
    return _has_claimed(state.claims[:-1], state.claimer, state.claim.rank)


def _chance_of_lie(state: Cheat, could_hold: float) -> float:
    claimer, lies = state.claimer, _lies_known(state, state.claimer)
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
    if _lies_known(state, state.claimer):
        return "this player has lied before"
    if _ranks_in_pile(view) <= {card.rank for card in view.hand}:
        return "a wrong call costs little, as you already hold every rank claimed"
    return "it is a gamble, but a liar would take the whole pile"
