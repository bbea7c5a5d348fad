"""Kill a game at a random moment, and check that it resumes at or just after the last announced move.

Each game is a forked copy of this process running the JSON front end, so that a kill costs milliseconds.
"""

import json
import os
import queue
import random
import signal
import tempfile
import time
from pathlib import Path

from accessible_cards.games import BOARD, GAMES
from accessible_cards.room.plan import Plan
from accessible_cards.room.report import report
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.storage.saves import unfinished_saves
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.talking.conversation import Message, Reply
from accessible_cards.ui.terminal import json_lines
from tests.support.tables import mixed_table, people_for

KINDS = [(game, dealt) for game in GAMES for dealt in (True, False) if dealt or game.real_cards] + [(BOARD, False)]
FIELDS = ("turn", "dealer", "winners", "scores", "total", "pile", "hand")
CORRECTIONS = ("Ann 3", "Tom pegs 2", "undo", "new round", "two fives", "Tom: cheat", "yes", "no")


def next_line(room, chance):
    if room.setup.seats.dealt:
        return chance.choice(report(room, Reply())["moves"] * 9 + ["undo"])
    return chance.choice((*room.vocabulary().likely, *CORRECTIONS))


def lines(room, seed):
    chance = random.Random(seed)
    while True:
        yield "undo" if room.view().over else next_line(room, chance)


def kill_once(seed):
    """Gives how many answers were announced before the kill."""
    chance = random.Random(seed)
    game, dealt = KINDS[seed % len(KINDS)]
    people, bots = mixed_table(game.id, 2, 1) if dealt else (people_for(game.id, 2), 0)
    setup = Plan(game, dealt, people.split(","), bots, Level.EASY).setup(seed)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ACCESSIBLE_CARDS_HOME"] = home
        announced = _announced_before_a_kill(setup, seed, chance.uniform(0, 0.04))
        saves = unfinished_saves()
        resumed = Session.resume(saves[0]) if saves else None
        if not resumed:
            assert list(Path(home).rglob("finished/*.jsonl")), seed
            found = None
        else:
            room = Room(resumed)
            found = _state(report(room, room.open()))
            assert not [each for each in resumed.opening if "damaged" in each.text], seed
            resumed.close()
    last, following = _unkilled(setup, seed, len(announced))
    assert _state(announced[-1]) == last, seed
    assert found in (last, following) or (found is None and (last["winners"] or following["winners"])), seed
    return len(announced)


def _announced_before_a_kill(setup, seed, delay):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            json_lines.write_json = lambda value: os.write(writing, f"{json.dumps(value)}\n".encode())
            table = json_lines.JsonTable(Room(Session.start(setup)), queue.SimpleQueue())
            table.open()
            table.take_lines(lines(table.room, seed))
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as output:
        first = output.readline()
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, seed
        return [json.loads(line) for line in (first, *output) if line.endswith("\n")]


def _unkilled(setup, seed, answers):
    """The same game with no kill: where it stood after that many answers, and after one more."""
    room = Room(Session.start(setup, saved=False))
    script, states = lines(room, seed), [_state(report(room, room.open()))]
    states += [_state(report(room, room.hear(Message(next(script))))) for _ in range(answers)]
    return states[-2:]


def _state(reply):
    return {field: reply[field] for field in FIELDS}
