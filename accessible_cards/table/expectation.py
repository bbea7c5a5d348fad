"""What is likely to be said next, for the recogniser to favour."""

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.table.dialogue import Ask, Echo, Prompt, Refusal, Wants
from accessible_cards.table.events import ignore
from accessible_cards.table.host import Heard
from accessible_cards.table.match import Match

_RANKS = tuple(Card(rank) for rank in Rank)
_CARDS = {Wants.CARD: _RANKS, Wants.SUITED_CARD: PACK, Wants.CARD_AND_MAYBE_SUIT: _RANKS + PACK}


def likely_phrases(match: Match, prompt: Prompt, asking: bool) -> tuple[str, ...]:
    lines = list(prompt.choices)
    if asking or match.over or not match.waits_for_person:
        return tuple(lines)
    if match.dealing:
        for move in match.moves(match.position.turn):
            lines += [move.words(), move.card.rank.word] if isinstance(move, c.Lay) else [move.words()]
    else:
        for card in _CARDS.get(prompt.wants, ()):
            lines += _ways_to_lay(match, card)
    return tuple(dict.fromkeys(lines))


def _ways_to_lay(match: Match, card: Card) -> list[str]:
    """None if the referee would refuse the card; otherwise it, and the total that it makes."""
    position = match.position
    try:
        move = match.host.settle(position, Heard(position.turn, [c.Lay(card)]))
        total = match.after(position, [c.Said(move)], ignore).state.total
    except (Refusal, Ask, Echo):
        return []
    if card.suit or total is None or total <= 10:
        return [card.words]
    return [card.words, c.Number(total).words(), c.Lay(card, total).words()]
