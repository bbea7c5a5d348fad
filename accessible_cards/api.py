"""The Python interface: the JSON front end's table, with nothing saved and no process to start."""

from collections.abc import Mapping, Sequence
from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.games import find_game
from accessible_cards.room.plan import Plan
from accessible_cards.room.report import report
from accessible_cards.room.room import FrontEnd, Room
from accessible_cards.room.session import Session
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.talking.conversation import Message, Reply

_A_PROGRAM = FrontEnd(
    (), Reply([Announcement("That is for the program that holds this table.")], ok=False), trusted=True
)


class CardTable:
    """One game. Raises ValueError, with a sentence that says how to put it right, if it cannot be set up."""

    def __init__(
        self,
        game: str,
        players: Sequence[str] = (),
        *,
        referee: bool = False,
        bots: int | None = None,
        level: str = "normal",
        rules: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> None:
        house = {name: str(value) for name, value in (rules or {}).items()}
        setup = Plan(find_game(game), not referee, list(players), bots, Level(level), house).setup(seed)
        self._room = Room(Session.start(setup, saved=False), front_end=_A_PROGRAM)
        self.opening = report(self._room, self._room.open())

    def say(self, line: str) -> dict[str, Any]:
        return report(self._room, self._room.hear(Message(line)))
