"""What a line means as the game now stands, who is speaking, and what is likely to be said next."""

from collections.abc import Sequence
from typing import Any

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.language.grammar import Reading
from accessible_cards.table.conversation import Message
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Ask, Echo, Refusal, Wants
from accessible_cards.table.events import ignore
from accessible_cards.table.host import Heard
from accessible_cards.table.match import Match
from accessible_cards.table.view import TableView


def likeliest_first(match: Match, readings: list[Reading], wants: Wants) -> list[Reading]:
    """With a Jack at the table, "Jack, last card" and "Jack, hearts" are his if they are his to say just now."""
    first = readings[0]
    named = next((each for each in readings if each.speaker is not None), first)
    if named is first or not isinstance(named.command, c.Move) or named.speaker != _due(match, named.command):
        return readings
    card = getattr(first.command, "card", None)
    names_suit = wants is Wants.SUIT and isinstance(named.command, c.NameSuit)
    return [named, *readings] if names_suit or (card and not card.suit) else readings


def settled(
    match: Match, position: Position[Any], readings: Sequence[Reading], message: Message, person: int
) -> c.Said:
    """The command that these readings stand for. `person` speaks if the move is due from a computer player."""
    command, seat = readings[0].command, readings[0].speaker
    if not isinstance(command, c.Move) or position.state.winners:
        return c.Said(command, seat)
    moves = [each.command for each in readings if each.speaker == seat and isinstance(each.command, c.Move)]
    named = seat is not None
    if seat is None:
        due = _due(match, command, position)
        seat = due if due in match.seats.people else person
    meant = match.host.settle(match.view(seat, position), Heard(seat, moves, named, message.after_a_gap, message.seat))
    return meant if isinstance(meant, c.Said) else c.Said(meant, seat)


def _due(match: Match, move: c.Move, position: Position[Any] | None = None) -> int:
    position = position or match.position
    seat = match.rules.speaker(position.state, move)
    return position.turn if seat is None else seat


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
