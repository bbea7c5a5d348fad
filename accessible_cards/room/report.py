"""What a room gives account of: each reply as plain data for programs, and a person's results as sentences."""

from typing import Any

from accessible_cards.games import GAMES
from accessible_cards.room.room import Room
from accessible_cards.storage.results import Outcome, results_for
from accessible_cards.table.conversation import Reply
from accessible_cards.table.game import Game
from accessible_cards.table.seats import Seats
from accessible_cards.table.setup import LONE_PLAYER


def report(room: Room, reply: Reply, *, spoken: bool = False) -> dict[str, Any]:
    names, view = room.setup.seats.names, room.view(room.view().turn)
    state, announcements = view.state, (*reply.said, *reply.prompt)
    said = [each.text for each in announcements if each.audience is None]
    private: dict[str, list[str]] = {}
    for each in announcements:
        if each.audience is not None:
            private.setdefault(names[each.audience], []).append(each.text)
    return {
        "ok": reply.ok,
        "said": said or ([] if reply.ok else ["That was refused."]),
        "private": private,
        "turn": None if view.over else names[view.turn],
        "dealer": names[state.dealer],
        "winners": [names[seat] for seat in state.winners],
        "scores": dict(zip(names, state.scores, strict=True)),
        "total": state.total,
        "pile": [card.code for card in state.pile],
        "hand": [] if view.over else [card.code for card in view.hand],
        "moves": [move.words(names) for move in (*view.late_calls, *view.moves)],
        "heard": reply.heard if spoken else None,
    }


def results_at(seats: Seats) -> list[str]:
    return [text for seat in seats.people for text in results_of(seats.names[seat])]


def results_of(name: str) -> list[str]:
    outcomes, trouble = results_for(name)
    lines = [_sentence(game, outcomes[game.id]) for game in GAMES if game.id in outcomes]
    heading = "Your results." if name == LONE_PLAYER else f"Results for {name}."
    return [heading, *(lines or ["No finished games yet."]), *([trouble] if trouble else [])]


def _sentence(game: Game[Any], outcomes: list[Outcome]) -> str:
    parts = [f"played {len(outcomes)}", f"won {sum(each.won for each in outcomes)}"]
    for feat in game.feats:
        if figure := feat.over_games(each.feats.get(feat.name, 0) for each in outcomes):
            parts.append(feat.in_words(figure))
    return f"{game.title}: {', '.join(parts)}."
