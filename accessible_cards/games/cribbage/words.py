"""Cribbage's own phrases, including a count as players say it, and a hand to be counted away from a game."""

import re
from functools import partial

from accessible_cards.cards import Cards, Rank
from accessible_cards.commands import CannotGo, Lay, Move, Number, SetDealer
from accessible_cards.english import capital, counted
from accessible_cards.games.cribbage.scoring import score_hand, spoken_count, total_of
from accessible_cards.games.cribbage.state import Agree, Count, Discard, Muggins, SkipToShow, Starter
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.normalise import LONGEST_LINE, normalise
from accessible_cards.language.phrases import LAYS, SEVERAL_CARDS, TOTALS
from accessible_cards.language.slots import SLOTS, Slot

_COUNTING_WORDS = r"(?>(?:\d{1,2}|and|a|is|are|makes|for|of|his|double|royal|alike|kind|pairs?|runs?|flush|k?nobs?) )+"
_PART = re.compile(
    r"(?:15|is|are|makes) (?P<so_far>\d+) |(?P<pairs>2 pairs )|(?P<royal>pair royal |3 (?:alike|of a kind) )"
    r"|(?P<four>4 (?:alike|of a kind) )|(?P<pair>pair )|(?P<double>double run )|(?P<nob>k?nobs? )"
    r"|(?:(?P<runs>[2-4]) runs|run) (?:of (?P<length>\d) )?|(?P<flush>flush )(?:of (?P<suited>\d) )?"
)
_WORTH = {"pairs": 4, "royal": 6, "four": 12, "pair": 2, "double": 8, "nob": 1}


def _points_in(text: str) -> int | None:
    """Each "is" gives the sum so far; anything named after the last one is added to it."""
    parts = list(_PART.finditer(text))
    if not parts or (len(parts) == 1 and parts[0]["so_far"]):
        return None
    total = 0
    for part in parts:
        if part["so_far"]:
            total = int(part["so_far"])
        elif part["flush"]:
            total += int(part["suited"] or 4)
        else:
            runs = int(part["runs"] or 1) * int(part["length"] or 3)
            total += next((worth for name, worth in _WORTH.items() if part[name]), runs)
    return total


def _read_count(text: str) -> Move | None:
    if (points := _points_in(text)) is None:
        return None
    # In the play the same words call a total of fifteen, so the phase decides.
    return Number(15, points) if text.startswith("15 2 ") else Count(points)


def _read_pegging(text: str) -> Number | None:
    """A total with its reasons: "fourteen and a pair is two". A hand's count only climbs, which tells them apart."""
    total, points = int(text.split()[0]), _points_in(text.replace(" for ", " is "))
    return Number(total, points) if points and total > max(points, 10) else None


_PEGGING = {"call": Slot(rf"\d\d {_COUNTING_WORDS}", _read_pegging)}


PHRASES = (
    Phrase(CannotGo, "go", "(a go|that's a go)"),
    Phrase(Discard, "(discard|discards|throw|throw away|crib) {cards}", "[put] {cards} (in|to|for) the (crib|box)"),
    Phrase(Discard, "[the] (crib|box) (is|has) {cards}"),
    Phrase(Starter, "[the] (starter|cut) [is] {card}"),
    Phrase(Agree, "one for the go", "one for (go|last) [card]", "two for his heels"),
    Phrase(SetDealer, "[it's] {seat}'s (crib|box)"),
    Phrase(Muggins, "muggins"),
    Phrase(lambda number: Muggins(), "muggins [for] {number}"),
    Phrase(SkipToShow, "count the hands"),
    Phrase(Count, "(I count|I have|I make it) {points:number}", "{points:number} (point|points)"),
    Phrase(partial(Count, 0), "no score", "(nothing|no points)"),
    *TOTALS,
    Phrase(lambda call: call, "{call}", slots=_PEGGING),
    Phrase(lambda card, call: Lay(card, call.value, call.points), f"{LAYS} {{card}} [makes] {{call}}", slots=_PEGGING),
    Phrase(
        lambda count: count,
        "{count} [and (that's all|no more|the rest don't score|the rest won't do)]",
        common=("fifteen two", "thirty-one for two"),
        doubt=1,
        slots={"count": Slot(_COUNTING_WORDS, _read_count)},
    ),
    SEVERAL_CARDS,
)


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
