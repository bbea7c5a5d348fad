"""A table's reply as plain data: the JSON interface, and the Python one."""

from collections.abc import Sequence
from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.table.table import Table

REFUSED = "That was refused."


def report(
    table: Table, announcements: Sequence[Announcement], *, ok: bool = True, heard: str | None = None
) -> dict[str, Any]:
    match, names = table.match, table.seats.names
    position, state = match.position, match.position.state
    said = [each.text for each in announcements if each.audience is None]
    private: dict[str, list[str]] = {}
    for each in announcements:
        if each.audience is not None:
            private.setdefault(names[each.audience], []).append(each.text)
    hand = position.hidden.hands[position.turn] if position.hidden and not match.over else ()
    return {
        "ok": ok,
        "said": said or ([] if ok else [REFUSED]),
        "private": private,
        "turn": None if match.over else names[position.turn],
        "dealer": names[state.dealer],
        "winners": [names[seat] for seat in state.winners],
        "scores": dict(zip(names, state.scores, strict=True)),
        "total": state.total,
        "pile": [card.code for card in state.pile],
        "hand": [card.code for card in match.host.in_order(hand)],
        "moves": [move.words(names) for move in match.moves(position.turn)],
        "heard": heard,
    }
