"""The Python interface: the JSON front end's table, with nothing saved and no process to start."""

from collections.abc import Mapping, Sequence
from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Request
from accessible_cards.games import find_game
from accessible_cards.session import played_again
from accessible_cards.table.seats import Level
from accessible_cards.table.setup import Setup
from accessible_cards.table.table import Table
from accessible_cards.ui.plan import Plan
from accessible_cards.ui.report import report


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
        self.opening = self._open(
            Plan(find_game(game), not referee, list(players), bots, Level(level), house).setup(seed)
        )

    def say(self, line: str) -> dict[str, Any]:
        reply = self._table.hear(line)
        if reply.request is Request.PLAY_AGAIN:
            return self._open(played_again(self._table.setup))
        if reply.request:
            return report(self._table, [Announcement("That is for the program that holds this table.")], ok=False)
        return report(self._table, [*reply.said, *(self._table.carry_on() if reply.moved else ())], ok=reply.ok)

    def _open(self, setup: Setup) -> dict[str, Any]:
        self._table = Table(setup)
        return report(self._table, [*self._table.begin(), *self._table.carry_on()])
