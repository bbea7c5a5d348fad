import pytest

from accessible_cards.games import BOARD, find_game
from accessible_cards.room.plan import Plan
from accessible_cards.room.report import report
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.table.talking.conversation import Message


class Evening:
    def __init__(self):
        self.lines, self.room = [], None

    def start(self, game, people, best_of=None, *, dealt=False, **rules):
        plan = Plan(BOARD if game == "board" else find_game(game), dealt, people.split(","), rules=rules)
        plan.best_of = best_of
        return self.open(lambda: Session.start(plan.setup(1)))

    def open(self, session):
        if self.room:
            self.room.close()
        self.room = Room(session())
        return self._note(self.room.open())

    def say(self, lines):
        for line in lines.split("; "):
            self.lines.append(f"> {line}")
            data = self._note(self.room.hear(Message(line)))
        return data

    def _note(self, reply):
        data = report(self.room, reply)
        self.lines.append(f"    {' '.join(data['said'])}")
        return data


@pytest.fixture
def evening():
    yield (evening := Evening())
    if evening.room:
        evening.room.close()
