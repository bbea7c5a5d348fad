"""Score any hand, away from a game."""

from accessible_cards.cards import Cards, Rank
from accessible_cards.english import capital, counted
from accessible_cards.games.cribbage.scoring import score_hand, spoken_count, total_of
from accessible_cards.language.grammar import LONGEST_LINE
from accessible_cards.language.normalise import normalise
from accessible_cards.language.slots import SLOTS

HOW = "give the hand's four cards and then the starter, such as 5H 5D 5S JC 5C"


def count_hand(line: str, *, crib: bool = False) -> tuple[int, list[str]]:
    """The points, and the sentences that count them. Raises ValueError with a sentence to be spoken."""
    *hand, starter = cards = _cards(line)
    scored = score_hand(hand, starter, crib=crib)
    points = total_of(scored)
    said = [spoken_count(scored), *([f"{capital(counted(points, 'point'))}."] if points else [])]
    could_flush = len({card.rank for card in hand}) == len(hand) and len({c.suit for c in hand} - {None}) < 2
    if not all(card.suit for card in cards) and (could_flush or any(card.rank is Rank.JACK for card in hand)):
        said.append("Without every suit I cannot be sure of a flush or his nob.")
    return points, said


def _cards(line: str) -> Cards:
    words = normalise(line[: LONGEST_LINE + 1])
    for filler in ("with the starter ", "starter ", "with ", "cut "):
        words = words.replace(filler, "")
    cards = SLOTS["cards"].read(words) if len(line) <= LONGEST_LINE else None
    if not isinstance(cards, tuple) or not cards:
        raise ValueError(f"I cannot read that as cards, so {HOW}.")
    if len(cards) != 5:
        raise ValueError(f"That is {counted(len(cards), 'card')}, so {HOW}.")
    for card in cards:
        if card.suit and cards.count(card) > 1:
            raise ValueError(f"The {card.words} is there twice, so change one of them.")
    if len({card.rank for card in cards}) == 1:
        raise ValueError(f"A pack has only four {cards[0].rank.plural}, so change one of them.")
    return cards
