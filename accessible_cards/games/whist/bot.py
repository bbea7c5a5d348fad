"""The computer's Whist. Normal goes by rules of thumb. Hard tries each card against guessed hands."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

from accessible_cards.cards import PACK
from accessible_cards.commands import Lay
from accessible_cards.games.whist.rules import Whist
from accessible_cards.kits.tricks.guessing import (
    CARD,
    RANK_OF,
    SUIT_OF,
    SUITS,
    Habit,
    Knowledge,
    best_of,
    each_of,
    ends,
    highest,
)
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_TRIES = 360
_WHIMS = 0.5
_PARTNER = 2


def choose(view: View[Whist], level: Level, random: Random) -> Choice:
    state = view.state
    known = Knowledge(view, PACK, {state.dealer: (state.turned,)} if state.turned else {})
    card = known.by_habit(_habit(known.trumps))
    if level is Level.HARD:
        choices = sorted(known.choices(), key=lambda each: (each != card, RANK_OF[each]))
        card = best_of(choices, partial(_trial, known, random), _TRIES)
    elif level is Level.EASY and random.random() < _WHIMS:
        card = random.choice(each_of(known.goes))
    why = "it is your only card that goes" if known.goes == card else (_why if known.led else _why_lead)(known, card)
    return Choice(Lay(CARD[card]), f"{'Lay' if known.led else 'Lead'} the {CARD[card].words}: {why}.")


def _trial(known: Knowledge, random: Random) -> Callable[[int], float]:
    hands, habits = known.guess(random), [_habit(known.trumps)] * 4
    return lambda card: sum(known.played_out(hands, habits, card)[::_PARTNER]).bit_count()


@cache
def _habit(trumps: int) -> Habit:
    """Cash winners and lead from length. Win as cheaply as is safe, and never from a partner who is."""
    side_suits = [suit for suit in SUITS if suit != trumps]

    def habit(hand: int, others: int, led: int, best: int, trick: int, behind: int) -> int:
        if not led:
            for suit in side_suits:
                if hand & suit > others & suit > 0:
                    return highest(hand & suit)
            longest = max([hand & suit for suit in SUITS], key=int.bit_count)
            return highest(longest) if longest > others & SUIT_OF[longest & -longest] else longest & -longest
        laid, held = trick.bit_count(), hand & led
        safe = behind == _PARTNER and (laid == 3 or not best & led or best > others & led)
        if held:
            over = held & -best if best & led and not safe else 0
            if not over:
                return held & -held
            if laid == 3:
                return over & -over
            return highest(over) if laid == 2 or over > others & led else held & -held
        if not safe and (over := hand & trumps & (-best if best & trumps else -1)):
            return over & -over
        return min(ends(hand & ~trumps or hand, top=False), key=RANK_OF.__getitem__)

    return habit


def _is_top(known: Knowledge, card: int) -> bool:
    return card > known.others & SUIT_OF[card]


def _why(known: Knowledge, card: int) -> str:
    def wins(each: int) -> bool:
        return each > known.best if each & SUIT_OF[known.best] else bool(each & known.trumps)

    if not wins(card):
        if known.winner == _PARTNER:
            return "your partner is winning, so save your better cards"
        if not any(map(wins, each_of(known.goes))):
            return "you cannot win this, and it is the card that you can best spare"
        if known.trick.bit_count() == 1:
            return "your partner lays last, so save your better cards"
        return "your better cards are worth more later"
    if not card & known.led:
        return "you cannot follow, so trump it"
    if known.trick.bit_count() == 3:
        return "it takes the trick"
    return "it is the highest left in that suit" if _is_top(known, card) else "it wins, or forces out a higher card"


def _why_lead(known: Knowledge, card: int) -> str:
    suit = SUIT_OF[card]
    if suit == known.trumps and known.others & suit:
        return "it draws out the trumps"
    if _is_top(known, card):
        return "it is the highest left in that suit"
    if known.voids[_PARTNER] & suit and known.others & known.trumps and not known.voids[_PARTNER] & known.trumps:
        return "your partner has none, and may trump it"
    if (held := (known.hand & suit).bit_count()) == max((known.hand & each).bit_count() for each in SUITS):
        return "no suit of yours is longer, so its small cards may win later"
    if held <= 2 and known.hand & known.trumps:
        return "once that suit is gone, you can trump it"
    return "it gives least away"
