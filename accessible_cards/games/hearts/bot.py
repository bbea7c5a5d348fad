"""The computer's Hearts. Normal goes by rules of thumb. Hard tries each choice against guessed hands."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from random import Random

from accessible_cards.cards import Suit
from accessible_cards.commands import Lay
from accessible_cards.english import card_names
from accessible_cards.games.hearts import rules
from accessible_cards.games.hearts.rules import ALL_POINTS, PASSED, QUEENS_POINTS, Hearts, PassCards, pack_for
from accessible_cards.kits.tricks.guessing import (
    BIT,
    CARD,
    RANK_OF,
    SUIT_BITS,
    SUIT_OF,
    SUITS,
    Habit,
    Knowledge,
    best_of,
    bits,
    each_of,
    ends,
    highest,
)
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

HEARTS, SPADES, QUEEN = SUIT_BITS[Suit.HEARTS], SUIT_BITS[Suit.SPADES], BIT[rules.QUEEN]
POINTS, ABOVE_THE_QUEEN = HEARTS | QUEEN, QUEEN * 6
_TRIES_FOR_A_CARD, _TRIES_FOR_A_PASS = 360, 600
_WHIMS = 0.4


def choose(view: View[Hearts], level: Level, random: Random) -> Choice:
    state = view.state
    passed = {state.passes_to(view.seat): view.remembered[:PASSED]} if view.remembered else {}
    known = Knowledge(view, pack_for(len(state.players)), passed)
    if view.waiting:
        return _pass(view, level, random)
    players = len(known.seats)
    if len(choices := known.choices(QUEEN)) == 1:
        card = choices[0]
    elif level is Level.HARD:
        habit = known.by_habit(_careful(players))
        choices.sort(key=lambda card: card != habit)
        card = best_of(choices, partial(_card_trial, known, random), _TRIES_FOR_A_CARD)
    elif level is Level.EASY and random.random() < _WHIMS:
        card = random.choice(each_of(known.goes))
    else:
        card = known.by_habit(_plain(players))
    return Choice(Lay(CARD[card]), f"{'Lay' if known.led else 'Lead'} the {CARD[card].words}: {_why(known, card)}.")


def _cost(cards: int) -> int:
    return (cards & HEARTS).bit_count() + QUEENS_POINTS * bool(cards & QUEEN)


def _worth(taken: Sequence[int]) -> float:
    """What the others score on average, less what we do."""
    costs = list(map(_cost, taken))
    if ALL_POINTS in costs:
        costs = [ALL_POINTS - each for each in costs]
    return sum(costs[1:]) / len(costs[1:]) - costs[0]


def _allowed(hand: int, others: int, led: int, trick: int, players: int) -> int:
    if led:
        first_trick = (hand | others | trick).bit_count() > 52 - players
        return hand & led or (first_trick and hand & ~POINTS) or hand
    return ((hand | others) & POINTS == POINTS and hand & ~HEARTS) or hand


@cache
def _plain(players: int) -> Habit:
    """Lead low, stay under the winning card, and throw the worst card when out of a suit."""

    def habit(hand: int, others: int, led: int, best: int, trick: int, behind: int) -> int:
        goes = _allowed(hand, others, led, trick, players)
        if not led:
            return min(ends(goes & ~QUEEN or goes, top=False), key=RANK_OF.__getitem__)
        if not goes & led:
            return goes & QUEEN or highest(goes & HEARTS or max(ends(goes, top=True), key=RANK_OF.__getitem__))
        if under := goes & best - 1:
            return under & QUEEN or highest(under)
        goes = goes & ~QUEEN or goes
        return highest(goes) if trick.bit_count() == players - 1 else goes & -goes

    return habit


@cache
def _careful(players: int) -> Habit:
    """As plain, but it counts the cards, hunts the queen, and spends high cards while that is safe."""
    plain = _plain(players)

    def habit(hand: int, others: int, led: int, best: int, trick: int, behind: int) -> int:
        goes = _allowed(hand, others, led, trick, players)
        if not led:
            if others & QUEEN and goes & SPADES and not hand & ABOVE_THE_QUEEN:
                return highest(goes & SPADES)
            return min(ends(goes, top=False), key=lambda card: _risk_of_leading(card, hand, others))
        if not goes & led:
            if others & QUEEN and goes & ABOVE_THE_QUEEN:
                return highest(goes & ABOVE_THE_QUEEN)
            return goes & QUEEN or max(ends(goes, top=True), key=lambda card: _risk_of_keeping(card, hand, others))
        last = trick.bit_count() == players - 1
        all_follow = last or (led != HEARTS and ((others | trick) & led).bit_count() >= 2 * players)
        if all_follow and not (trick & POINTS or goes & best - 1 & QUEEN):
            safe = goes & ~QUEEN if last or not others & QUEEN else goes & ~ABOVE_THE_QUEEN
            if safe:
                return highest(safe)
        return plain(hand, others, led, best, trick, behind)

    return habit


def _risk_of_leading(card: int, hand: int, others: int) -> float:
    theirs = others & SUIT_OF[card]
    if card & (QUEEN | ABOVE_THE_QUEEN) and (hand | others) & QUEEN:
        return 3
    return ((theirs & card - 1).bit_count() + 0.5) / (theirs.bit_count() + 0.5) + 0.3 * bool(
        hand & QUEEN & SUIT_OF[card]
    )


def _risk_of_keeping(card: int, hand: int, others: int) -> float:
    """A high card matters most in a suit with no low ones to hide behind."""
    suit = SUIT_OF[card]
    if suit == SPADES and (hand | others) & QUEEN and card < QUEEN:
        return 0
    held = hand & suit
    return (others & suit & card - 1).bit_count() + (others & suit & (held & -held) - 1).bit_count() + (suit == HEARTS)


@cache
def _greedy(players: int) -> Habit:
    """Someone who is after the moon."""

    def habit(hand: int, others: int, led: int, best: int, trick: int, behind: int) -> int:
        goes = _allowed(hand, others, led, trick, players)
        if led and not goes & led:
            return min(ends(goes & ~POINTS or goes, top=False), key=RANK_OF.__getitem__)
        return max(ends(goes, top=True), key=RANK_OF.__getitem__)

    return habit


def _card_trial(known: Knowledge, random: Random) -> Callable[[int], float]:
    players, hands = len(known.seats), known.guess(random)
    habits = [_careful(players), *[_plain(players)] * (players - 1)]
    scorers = [place for place, taken in enumerate(known.taken) if taken & POINTS]
    # The more that one player has taken alone, the likelier that they mean to take it all.
    if len(scorers) == 1 and random.random() < _cost(known.taken[scorers[0]]) / ALL_POINTS:
        habits[scorers[0]] = _greedy(players)
    return lambda card: _worth(known.played_out(hands, habits, card))


def _worst_first(hand: int) -> list[int]:
    return sorted(each_of(hand), key=lambda card: (card < QUEEN, -RANK_OF[card], not card & HEARTS))


def _pass(view: View[Hearts], level: Level, random: Random) -> Choice:
    hand = bits(view.hand)
    cards = _worst_first(hand)
    chosen = sum(random.sample(cards[: 2 * PASSED], PASSED) if level is Level.EASY else cards[:PASSED])
    if level is Level.HARD:
        short = [each_of(hand & suit) for suit in SUITS if (hand & suit).bit_count() <= PASSED]
        voiding = [[*suit, *(card for card in cards if card not in suit)][:PASSED] for suit in short]
        options = [*dict.fromkeys(map(sum, (*combinations(cards[:7], PASSED), *voiding)))]
        chosen = best_of(options, partial(_pass_trial, view, random), _TRIES_FOR_A_PASS)
    named = tuple(CARD[card] for card in cards if card & chosen)
    return Choice(PassCards(named), f"Pass the {card_names(named)}: {_why_pass(hand, chosen)}.")


def _pass_trial(view: View[Hearts], random: Random) -> Callable[[int], float]:
    state, players = view.state, len(view.state.players)
    known = Knowledge(view, pack_for(players), {})
    hands, step = known.guess(random), known.seats.index(state.passes_to(view.seat))
    for place, cards in [(place, sum(_worst_first(hands[place])[:PASSED])) for place in range(1, players)]:
        hands[place] ^= cards
        hands[(place + step) % players] ^= cards
    habits, first = [_careful(players), *[_plain(players)] * (players - 1)], BIT[state.lowest_club]

    def value(cards: int) -> float:
        after = [hand ^ cards if place in (0, step) else hand for place, hand in enumerate(hands)]
        leader = next(place for place, hand in enumerate(after) if hand & first)
        return _worth(known.played_out(after, habits, first, leader))

    return value


def _why_pass(hand: int, cards: int) -> str:
    if cards & QUEEN:
        return "that queen could cost you 13"
    if cards & ABOVE_THE_QUEEN:
        return "a high spade could catch the queen"
    if voids := [suit for suit, every in SUIT_BITS.items() if cards & every and not hand & ~cards & every]:
        return f"that leaves you no {voids[0].word} to follow with"
    return "those are the likeliest to take points"


def _why(known: Knowledge, card: int) -> str:
    if known.goes == card:
        return "it is your only card that goes"
    if not known.led:
        return _why_lead(known, card)
    pointed = bool(known.trick & POINTS)
    if not card & known.led or card < known.best:
        if card & POINTS and not card & known.led & HEARTS:
            return f"it gives someone else {'13 points' if card == QUEEN else 'a point'}"
        return "it stays under the winning card" if card & known.led else "you cannot follow, so it cannot take this"
    last = known.trick.bit_count() == len(known.seats) - 1
    if not known.goes & known.best - 1:
        stuck = "you must take this trick" if last else "you have nothing under the winning card"
        return f"{stuck}, so {'spend a high one' if known.goes & card - 1 else 'keep low'}"
    scorers = [place for place, taken in enumerate(known.taken) if taken & POINTS]
    if (pointed or card & POINTS) and len(scorers) == 1:
        return "taking a point stops anyone shooting the moon" if scorers[0] else "you may yet shoot the moon"
    if pointed or card & POINTS:
        return "it may cost a little now, but more if you keep it"
    return "there are no points here, so spend a high card" if last else "no points yet, so risk a high card now"


def _why_lead(known: Knowledge, card: int) -> str:
    theirs = known.others & SUIT_OF[card]
    if card & SPADES and card < QUEEN and known.others & QUEEN:
        return "it may draw out the queen, and cannot take it"
    if theirs and not theirs & card - 1:
        return "it is the lowest left, so someone else must take it"
    if known.hand & SUIT_OF[card] == card:
        return "it is your last of that suit, so then you can throw cards away"
    if (theirs & card - 1).bit_count() * 2 < theirs.bit_count():
        return "most of that suit is higher, so you should lose the trick"
    return "it may take this trick, but would cost more later"
