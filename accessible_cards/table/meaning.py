"""Which of a line's readings is meant, and who is speaking, as the game now stands."""

from collections.abc import Sequence
from typing import Any

from accessible_cards import commands as c
from accessible_cards.language.grammar import Reading
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Wants
from accessible_cards.table.host import Heard
from accessible_cards.table.match import Match
from accessible_cards.table.messages import Message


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
