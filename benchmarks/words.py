"""How many words a lone player hears in a game, at the normal level of detail.

python -m benchmarks.words [GAME ...]

She makes the normal level's moves, and asks nothing.
"""

import statistics
import sys

from accessible_cards.games import find_game
from accessible_cards.room.plan import Plan
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.talking.conversation import Message

GAMES = 12


def heard_in(game: str, seed: int) -> list[str]:
    session = Session.start(Plan(find_game(game), dealt=True).setup(seed), saved=False)
    room, match, heard = Room(session), session.table.match, []
    reply = room.open()
    while True:
        heard += [each.text for each in (*reply.said, *reply.prompt) if each.audience in (None, 0)]
        if match.over:
            return heard
        line = "next" if room.view(0).paused else match.choosing(0, Level.NORMAL)().move.words(match.seats.names)
        reply = room.hear(Message(line))


def main() -> None:
    for game in sys.argv[1:] or ("cribbage", "blackberries"):
        words = [len(" ".join(heard_in(game, seed)).split()) for seed in range(GAMES)]
        print(f"{game}: {statistics.mean(words):,.0f} words a game, over {GAMES} games")


if __name__ == "__main__":
    main()
