"""Each reply as plain data, for programs."""

from typing import Any

from accessible_cards.room.room import Room
from accessible_cards.table.talking.conversation import Reply


def report(room: Room, reply: Reply, *, spoken: bool = False) -> dict[str, Any]:
    names, view = room.setup.seats.names, room.view(room.view().turn)
    state, announcements = view.state, (*reply.said, *reply.prompt)
    said = [each.text for each in announcements if each.audience is None]
    private: dict[str, list[str]] = {}
    for each in announcements:
        if each.audience is not None:
            private.setdefault(names[each.audience], []).append(each.text)
    moves = [move.words(names) for move in (*view.late_calls, *view.moves)]
    data = {
        "ok": reply.ok,
        "game": room.setup.game.id,
        "said": said or ([] if reply.ok else ["That was refused."]),
        "private": private,
        "turn": None if view.over else names[view.turn],
        "dealer": names[state.dealer],
        "winners": [names[seat] for seat in state.winners],
        "scores": {names[seat]: state.scores[seat] for seat in room.setup.seats.clockwise},
        "total": state.total,
        "pile": [card.code for card in state.pile],
        "zones": {
            zone.name: ["?"] * zone.covered + [card.code for card in zone.face_up]
            for zone in view.table.zones
            if zone.owner is None
        },
        "hand": [] if view.over else [card.code for card in view.hand],
        "moves": list(view.prompt.choices) if state.company.held_win else moves,
        "heard": reply.heard if spoken else None,
    }
    data |= {kind: dict(zip(names, figures, strict=True)) for kind, figures in view.table.tallies.items()}
    if series := room.series:
        data["match"] = {"won": dict.fromkeys(names, 0) | dict(series.won), "winners": room.series_winners}
    return data
