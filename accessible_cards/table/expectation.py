"""What is likely to be said next, for the recogniser to favour."""

from typing import Any

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.language.grammar import Reading
from accessible_cards.table.dialogue import Ask, Echo, Refusal, Wants
from accessible_cards.table.events import ignore
from accessible_cards.table.match import Match
from accessible_cards.table.meaning import settled
from accessible_cards.table.messages import Message
from accessible_cards.table.view import TableView

_RANKS = tuple(Card(rank) for rank in Rank)
_CARDS = {Wants.CARD: _RANKS, Wants.SUITED_CARD: PACK, Wants.CARD_AND_MAYBE_SUIT: _RANKS + PACK}


def likely_phrases(match: Match, view: TableView[Any]) -> tuple[str, ...]:
    prompt = view.prompt
    lines = list(prompt.choices)
    if view.asking or match.over or not match.waits_for_person:
        return tuple(lines)
    if match.dealing:
        for move in (*view.late_calls, *view.moves):
            lines += [move.words(), move.card.rank.word] if isinstance(move, c.Lay) else [move.words()]
    else:
        for card in _CARDS.get(prompt.wants, ()):
            lines += _ways_to_lay(match, card)
    return tuple(dict.fromkeys(lines))


def _ways_to_lay(match: Match, card: Card) -> list[str]:
    """None if the referee would refuse the card; otherwise it, and the total that it makes."""
    position = match.position
    try:
        move = settled(match, position, [Reading(c.Lay(card))], Message(""), position.turn)
        total = match.after(position, [move], ignore).state.total
    except (Refusal, Ask, Echo):
        return []
    if card.suit or total is None or total <= 10:
        return [card.words]
    return [card.words, c.Number(total).words(), c.Lay(card, total).words()]
