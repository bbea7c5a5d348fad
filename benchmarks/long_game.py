"""A move, an undo and resuming, as a game grows to ten times a long one: python -m benchmarks.long_game

The peer is the bare cost of the disk: appending and syncing a line of the same size, and parsing the same file.
"""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path

from accessible_cards.games import find_game
from accessible_cards.room.plan import Plan
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.storage.saves import unfinished_saves
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.talking.conversation import Message

LONG_GAME = 1000
SAMPLES = 200


def milliseconds(task, *arguments):
    began = time.perf_counter()
    task(*arguments)
    return (time.perf_counter() - began) * 1000


def a_move(room):
    return Message(room.view(room.person).moves[0].words())


def bare_append(path):
    with path.open("ab") as file:
        file.write(b"x" * 700)
        file.flush()
        os.fsync(file.fileno())


def one_round(room, home):
    """The move is put back afterwards, so that the rounds cover many positions."""
    times = milliseconds(room.hear, a_move(room)), milliseconds(room.hear, Message("undo"))
    room.hear(Message("redo"))
    return *times, milliseconds(bare_append, home / "peer")


def resume():
    Session.resume(unfinished_saves()[0]).close()


def main(home):
    plan = Plan(find_game("99"), True, ["Ann", "Tom", "Sue", "Mum", "Dad", "Gran"], 0, Level.EASY, {"lives": "99"})
    room = Room(Session.start(plan.setup(1)))
    print("moves so far; then in ms: a move, an undo, a bare append; resuming, bare parsing")
    for length in (0, LONG_GAME, 10 * LONG_GAME):
        while room.view().step < length:
            assert room.hear(a_move(room)).moved
        rounds = [one_round(room, home) for _ in range(SAMPLES)]
        room.close()
        path = unfinished_saves()[0].path
        parsing = milliseconds(lambda path: [json.loads(line) for line in path.read_text().splitlines()], path)
        figures = (*map(statistics.median, zip(*rounds, strict=True)), milliseconds(resume), parsing)
        print(f"{length:6}", *(f"{figure:8.2f}" for figure in figures))
        room = Room(Session.resume(unfinished_saves()[0]))
    room.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ACCESSIBLE_CARDS_HOME"] = folder
        main(Path(folder))
