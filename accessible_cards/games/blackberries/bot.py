"""Blackberries' computer players. Hard weighs what each card would cost to keep against what it can do later."""

from collections import Counter
from random import Random

from accessible_cards.cards import Card, Cards, Suit, without
from accessible_cards.commands import Lay, NameSuit
from accessible_cards.english import a_rank, listed
from accessible_cards.games.blackberries.powers import Pack
from accessible_cards.games.blackberries.state import Blackberries, LastCard, PickUp, Play
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_EASY_FORGETS = 1 / 3
_NEARLY_OUT = 2
# What each consideration is worth, in points shed.
_EACH_FOLLOWER = 5
_KEEPING_A_WILD_CARD = 30
_KEEPING_AN_ANSWER = 30
_PUNISHING = 50
_WILD_LEFT_LAST = 40
_ANOTHER_TURN = 20


def choose(view: View[Blackberries], level: Level, random: Random) -> Choice:
    if LastCard() in view.moves:
        return Choice(LastCard(), "Say last card: otherwise you will pick one up.")
    pack = Pack(view.house)
    if view.state.naming:
        suit = _best_suit(pack, view.hand)
        return Choice(NameSuit(suit), f"Name {suit.word}: {_suit_reason(pack, view.hand, suit)}.")
    cards = [move.card for move in view.moves if isinstance(move, Lay)]
    if not cards:
        one_answer = view.state.owed and len(pack.owing) == 1
        why = f"you have no {pack.owing[0].word} to answer with" if one_answer else "nothing you hold goes"
        return Choice(PickUp(), f"Pick up: {why}.")
    if level is Level.HARD:
        card = max(cards, key=lambda card: _worth(pack, view, card))
    elif level is Level.NORMAL:
        card = random.choice([card for card in cards if card.rank not in pack.wild] or cards)
    else:
        card = random.choice(cards)
    kept = without(view.hand, (card,))
    named = _best_suit(pack, kept) if card.rank in pack.wild and kept else None
    last = len(kept) == 1 and not (level is Level.EASY and random.random() < _EASY_FORGETS)
    steps = [f"Lay the {card.words}"]
    if named:
        steps.append(f"name {named.word}")
    if last and view.house["last-card"] == "call":
        steps.append("say last card")
    return Choice(Play(card, named, last), f"{listed(steps)}: {_reason(pack, view, card, cards)}.")


def _best_suit(pack: Pack, hand: Cards) -> Suit:
    """Wild cards go on anything, so they count only when nothing else is left."""
    cards = [card for card in hand if card.rank not in pack.wild] or hand
    return max(
        Suit, key=lambda suit: sum(2 * _EACH_FOLLOWER + pack.points(card) for card in cards if card.suit is suit)
    )


def _suit_reason(pack: Pack, hand: Cards, suit: Suit) -> str:
    lengths = Counter(card.suit for card in hand)
    if len(hand) == 1:
        return "it is the suit of your last card"
    if all(length < lengths[suit] for other, length in lengths.items() if other is not suit):
        return "it is your longest suit"
    return f"then you can shed the {max((card for card in hand if card.suit is suit), key=pack.points).words}"


def _next_holds(view: View[Blackberries]) -> int:
    counts = view.state.counts
    return counts[(view.seat + (1 if view.state.clockwise else -1)) % len(counts)]


def _punishes(pack: Pack, view: View[Blackberries], card: Card) -> bool:
    return (pack.punishes(card) or pack.power[card.rank].moves_on > 1) and _next_holds(view) <= _NEARLY_OUT


def _goes_again(pack: Pack, view: View[Blackberries], card: Card) -> bool:
    return pack.power[card.rank].moves_on % len(view.state.counts) == 0


def _worth(pack: Pack, view: View[Blackberries], card: Card) -> float:
    kept = without(view.hand, (card,))
    suit = _best_suit(pack, kept) if card.rank in pack.wild else card.suit
    followers = sum(each.suit is suit and each.rank not in pack.wild for each in kept)
    urgency = 2 if min(count for seat, count in enumerate(view.state.counts) if seat != view.seat) <= _NEARLY_OUT else 1
    worth = urgency * pack.points(card) + _EACH_FOLLOWER * followers + _PUNISHING * _punishes(pack, view, card)
    if card.rank in pack.wild:
        worth -= _KEEPING_A_WILD_CARD
    if card.rank in pack.owing:
        worth -= _KEEPING_AN_ANSWER
    if _goes_again(pack, view, card):
        worth += (
            _ANOTHER_TURN
            if any(each.suit is card.suit or each.rank in (card.rank, *pack.wild) for each in kept)
            else -_ANOTHER_TURN
        )
    if len(kept) == 1 and kept[0].rank in pack.wild:
        worth -= _WILD_LEFT_LAST
    return worth


def _reason(pack: Pack, view: View[Blackberries], card: Card, cards: list[Card]) -> str:
    kept = without(view.hand, (card,))
    if not kept:
        return "it puts you out"
    if view.state.owed:
        return f"it saves you picking up {view.state.owed}"
    if len(cards) == 1:
        return "nothing else goes"
    if _punishes(pack, view, card):
        must = (
            "answer it or pick up" if card.rank in pack.owing else "pick up" if pack.punishes(card) else "miss a turn"
        )
        return f"the next player is nearly out, and must {must}"
    if all(each.rank in pack.wild for each in cards):
        return f"only {a_rank(card.rank) if len(pack.wild) == 1 else 'a wild card'} goes"
    if card.rank in pack.wild:
        return (
            f"{a_rank(card.rank)} is hard to go out on" if len(kept) == 1 else "it turns play to a suit that you hold"
        )
    others = [each for each in cards if each != card]
    if all(each.rank in pack.wild for each in others):
        return f"it saves your {others[0].rank.word} for when you are stuck"
    if pack.points(card) >= max(10, *map(pack.points, others)):
        return f"it would cost you {pack.points(card)} if someone went out"
    if card.suit and any(each.suit is card.suit for each in kept):
        return f"you have more {card.suit.word} to follow it"
    if answer := next((each.rank for each in others if each.rank in pack.owing), None):
        return f"it saves your {answer.word}, to answer one or to stop a last card"
    if wild := next((each.rank for each in others if each.rank in pack.wild), None):
        return f"it sheds the most points without spending {a_rank(wild)}"
    return "nothing else that goes sheds more points"
