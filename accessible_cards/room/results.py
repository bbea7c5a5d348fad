"""A person's results across games, in sentences."""

from typing import Any

from accessible_cards.games import GAMES
from accessible_cards.storage.results import Outcome, results_for
from accessible_cards.table.game import Game
from accessible_cards.table.seats import Seats
from accessible_cards.table.setup import LONE_PLAYER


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
