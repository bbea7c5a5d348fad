"""Cribbage's own phrases, and a hand to be counted away from a game."""

import re
from dataclasses import replace
from functools import partial

from accessible_cards.cards import Cards, Rank
from accessible_cards.commands import CannotGo, Lay, Query, SetDealer, Topic
from accessible_cards.english import capital, counted
from accessible_cards.games.cribbage.counting import COUNT, PEGGING
from accessible_cards.games.cribbage.scoring import score_hand, spoken_count, total_of
from accessible_cards.games.cribbage.state import (
    Agree,
    Count,
    Discard,
    Ended,
    Muggins,
    OneForLast,
    SkipToShow,
    Starter,
    StarterWas,
)
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.normalise import LONGEST_LINE, normalise, respacings
from accessible_cards.language.phrases import LAYS, SEVERAL_CARDS, TOTALS
from accessible_cards.language.slots import SLOTS

_PEGGING = {"call": PEGGING}

PHRASES = (
    Phrase(CannotGo, "go", "(a go|that's a go)"),
    Phrase(Discard, "(discard|discards|throw|throw away|crib) {cards}"),
    # "Six in the box" is more often a count.
    Phrase(Discard, "[put] {cards} (in|to|for) the (crib|box)", doubt=2),
    Phrase(Discard, "[the] (crib|box) (is|has) {cards}"),
    Phrase(Starter, "[the] (starter|cut) [card] [is] {card}"),
    Phrase(StarterWas, "[the] (starter|cut) [card] (was|should be|should have been) [really|actually] {card}"),
    Phrase(Agree, "one for the go", "one for go", "two for his heels"),
    Phrase(OneForLast, "one for last", "one for [the] last [card]"),
    Phrase(SetDealer, "[it's] {seat}'s (crib|box)"),
    Phrase(Muggins, "muggins"),
    Phrase(lambda number: Muggins(), "muggins [for] {number}"),
    Phrase(
        partial(Query, Topic.REVIEW),
        "review",
        "review (the|that|this|my|our) game",
        "(give me|can I have|can we have|read) (a|the) review",
        "game review",
        "how did (I|we) (do|play)",
        "where did (I|we) go wrong",
        "what (could|should) (I|we) have done [better]",
    ),
    Phrase(SkipToShow, "count the hands"),
    Phrase(Count, "(I count|I have|I make it) {points:number}", "{points:number} (point|points)"),
    Phrase(partial(Count, 0), "no score", "(nothing|no points)"),
    *TOTALS,
    Phrase(lambda call: call, "{call}", slots={"call": replace(PEGGING, pattern=f"(?!15 2 ){PEGGING.pattern}")}),
    Phrase(lambda card, call: Lay(card, call.value, call.points), f"{LAYS} {{card}} [makes] {{call}}", slots=_PEGGING),
    Phrase(
        lambda count: count, "{count}", common=("fifteen two", "thirty-one for two"), doubt=1, slots={"count": COUNT}
    ),
    Phrase(Ended, "that's all", "[and] (no more|the rest won't do|the rest don't score|that's it|enough)"),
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
    words = normalise(line[: LONGEST_LINE + 1]) if len(line) <= LONGEST_LINE else ""
    cards = next(
        filter(None, (SLOTS["cards"].read(_starter_last(each)) for each in (words, *respacings(words, set())))), None
    )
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


def _starter_last(words: str) -> str:
    """Wherever the line names the starter, it is moved to the end."""
    card, label = SLOTS["card"].pattern, "(?:the |a )?(?:starter|cut|turn up) "
    forms = (rf"({card})(?:is|as) {label}", rf"(?:with )?{label}(?:is |of |was )?({card})", rf"({card}){label}")
    found = next(filter(None, (re.search(form, words) for form in forms)), None)
    rest = words.replace(found[0], "") + found[1] if found else words
    return re.sub(r"\b(?:with|hand|crib|box|is) ", "", rest)
