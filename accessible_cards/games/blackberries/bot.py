"""Blackberries' computer players. Hard weighs what each card would cost to keep against what it can do later."""

from collections import Counter
from random import Random

from accessible_cards.cards import Card, Cards, Rank, Suit, without
from accessible_cards.commands import Lay, NameSuit
from accessible_cards.english import listed
from accessible_cards.games.blackberries.rules import ACE_OF_HEARTS, card_points
from accessible_cards.games.blackberries.state import Blackberries, LastCard, PickUp, Play
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import View

_EASY_FORGETS = 1 / 3
_NEARLY_OUT = 2
# What each consideration is worth, in points shed.
_EACH_FOLLOWER = 5
_KEEPING_A_SEVEN = 30
_KEEPING_A_TWO = 30
_PUNISHING = 50
_SEVEN_LEFT_LAST = 40


def choose(view: View[Blackberries], level: Level, random: Random) -> Choice:
    if LastCard() in view.moves:
        return Choice(LastCard(), "Say last card: otherwise you will pick one up.")
    if view.state.naming:
        suit = _best_suit(view.hand)
        return Choice(NameSuit(suit), f"Name {suit.word}: {_suit_reason(view.hand, suit)}.")
    cards = [move.card for move in view.moves if isinstance(move, Lay)]
    if not cards:
        owed = view.state.owed
        return Choice(PickUp(), f"Pick up: {'you have no two to answer with' if owed else 'nothing you hold goes'}.")
    if level is Level.HARD:
        card = max(cards, key=lambda card: _worth(view, card))
    elif level is Level.NORMAL:
        card = random.choice([card for card in cards if card.rank is not Rank.SEVEN] or cards)
    else:
        card = random.choice(cards)
    kept = without(view.hand, (card,))
    named = _best_suit(kept) if card.rank is Rank.SEVEN and kept else None
    last = len(kept) == 1 and not (level is Level.EASY and random.random() < _EASY_FORGETS)
    steps = [f"Lay the {card.words}"]
    if named:
        steps.append(f"name {named.word}")
    if last and view.house["last-card"] == "call":
        steps.append("say last card")
    return Choice(Play(card, named, last), f"{listed(steps)}: {_reason(view, card, cards)}.")


def _best_suit(hand: Cards) -> Suit:
    """Sevens go on anything, so they count only when nothing else is left."""
    cards = [card for card in hand if card.rank is not Rank.SEVEN] or hand
    return max(
        Suit, key=lambda suit: sum(2 * _EACH_FOLLOWER + card_points(card) for card in cards if card.suit is suit)
    )


def _suit_reason(hand: Cards, suit: Suit) -> str:
    lengths = Counter(card.suit for card in hand)
    if len(hand) == 1:
        return "it is the suit of your last card"
    if all(length < lengths[suit] for other, length in lengths.items() if other is not suit):
        return "it is your longest suit"
    return f"then you can shed the {max((card for card in hand if card.suit is suit), key=card_points).words}"


def _next_holds(view: View[Blackberries]) -> int:
    counts = view.state.counts
    return counts[(view.seat + 1) % len(counts)]


def _punishes(view: View[Blackberries], card: Card) -> bool:
    return (card.rank is Rank.TWO or card == ACE_OF_HEARTS) and _next_holds(view) <= _NEARLY_OUT


def _worth(view: View[Blackberries], card: Card) -> float:
    kept = without(view.hand, (card,))
    suit = _best_suit(kept) if card.rank is Rank.SEVEN else card.suit
    followers = sum(each.suit is suit and each.rank is not Rank.SEVEN for each in kept)
    urgency = 2 if min(count for seat, count in enumerate(view.state.counts) if seat != view.seat) <= _NEARLY_OUT else 1
    worth = urgency * card_points(card) + _EACH_FOLLOWER * followers + _PUNISHING * _punishes(view, card)
    if card.rank is Rank.SEVEN:
        worth -= _KEEPING_A_SEVEN
    if card.rank is Rank.TWO:
        worth -= _KEEPING_A_TWO
    if len(kept) == 1 and kept[0].rank is Rank.SEVEN:
        worth -= _SEVEN_LEFT_LAST
    return worth


def _reason(view: View[Blackberries], card: Card, cards: list[Card]) -> str:
    kept = without(view.hand, (card,))
    if not kept:
        return "it puts you out"
    if view.state.owed:
        return f"it saves you picking up {view.state.owed}"
    if len(cards) == 1:
        return "nothing else goes"
    if _punishes(view, card):
        return f"the next player is nearly out, and must {'' if card == ACE_OF_HEARTS else 'answer it or '}pick up"
    if all(each.rank is Rank.SEVEN for each in cards):
        return "only a seven goes"
    if card.rank is Rank.SEVEN:
        return "a seven is hard to go out on" if len(kept) == 1 else "it turns play to a suit that you hold"
    others = [each for each in cards if each != card]
    if all(each.rank is Rank.SEVEN for each in others):
        return "it saves your seven for when you are stuck"
    if card_points(card) >= max(10, *map(card_points, others)):
        return f"it would cost you {card_points(card)} if someone went out"
    if card.suit and any(each.suit is card.suit for each in kept):
        return f"you have more {card.suit.word} to follow it"
    if any(each.rank is Rank.TWO for each in others):
        return "it saves your two, to answer one or to stop a last card"
    if any(each.rank is Rank.SEVEN for each in others):
        return "it sheds the most points without spending a seven"
    return "nothing else that goes sheds more points"
