"""A person's results across games, in sentences."""

from accessible_cards.english import counted
from accessible_cards.games import GAMES
from accessible_cards.storage.results import Totals, results_for
from accessible_cards.table.seats import Seats
from accessible_cards.table.setup import LONE_PLAYER


def results_at(seats: Seats) -> list[str]:
    return [text for seat in seats.people for text in results_of(seats.names[seat])]


def results_of(name: str) -> list[str]:
    totals, trouble = results_for(name)
    lines = [_sentence(game.title, totals[game.id]) for game in GAMES if game.id in totals]
    heading = "Your results." if name == LONE_PLAYER else f"Results for {name}."
    return [heading, *(lines or ["No finished games yet."]), *([trouble] if trouble else [])]


def _sentence(title: str, totals: Totals) -> str:
    parts = [f"played {totals.played}", f"won {totals.won}"]
    if totals.skunks_given:
        parts.append(f"{counted(totals.skunks_given, 'skunk')} given")
    if totals.skunked:
        parts.append(f"skunked {counted(totals.skunked, 'time')}")
    if totals.best_hand:
        parts.append(f"best hand {totals.best_hand}")
    return f"{title}: {', '.join(parts)}."
