"""Kill a game at a random moment, and check that it resumes at or just after the last announced move.

Each game is a forked copy of this process running the JSON front end, so that a kill costs milliseconds.
"""

import json
import os
import random
import signal
import tempfile
import time
from pathlib import Path

from accessible_cards.games import BOARD, GAMES
from accessible_cards.session import Session
from accessible_cards.storage.saves import unfinished_saves
from accessible_cards.table.seats import Level
from accessible_cards.table.table import Table
from accessible_cards.ui.plan import Plan
from accessible_cards.ui.report import report
from accessible_cards.ui.terminal import json_lines

KINDS = [(game, dealt) for game in GAMES for dealt in (True, False)] + [(BOARD, False)]
FIELDS = ("turn", "dealer", "winners", "scores", "total", "pile", "hand")
CORRECTIONS = ("Ann 3", "Tom pegs 2", "undo", "new round", "two fives", "Tom: cheat", "yes", "no")


def next_line(table, chance):
    if table.seats.dealt:
        return chance.choice([move.words() for move in table.match.moves(table.match.position.turn)] * 9 + ["undo"])
    return chance.choice((*table.vocabulary().likely, *CORRECTIONS))


def lines(table, seed):
    chance = random.Random(seed)
    while True:
        yield "undo" if table.match.over else next_line(table, chance)


def kill_once(seed):
    """Gives how many answers were announced before the kill."""
    chance = random.Random(seed)
    game, dealt = KINDS[seed % len(KINDS)]
    setup = Plan(game, dealt, ["Ann", "Tom"], 1, Level.EASY).setup(seed)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ACCESSIBLE_CARDS_HOME"] = home
        announced = _announced_before_a_kill(setup, seed, chance.uniform(0, 0.04))
        saves = unfinished_saves()
        resumed = Session.resume(saves[0]) if saves else None
        if not resumed:
            assert list(Path(home).rglob("finished/*.jsonl")), seed
            found = None
        else:
            resumed.carry_on()
            found = _state(report(resumed.table, ()))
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
            table = json_lines.JsonTable(Session.start(setup))
            table.open()
            table.take_lines(lines(table.session.table, seed))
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
    table = Table(setup)
    table.begin()
    script, states = lines(table, seed), []
    for _ in range(answers + 1):
        table.carry_on()
        states.append(_state(report(table, ())))
        table.hear(next(script))
    return states[-2:]


def _state(reply):
    return {field: reply[field] for field in FIELDS}
