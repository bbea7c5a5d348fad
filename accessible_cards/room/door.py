"""A phone that asks for a seat is let in by a yes at the computer. Play goes on meanwhile.

A yes meant for something else must never let it in, so the question lapses as soon as the table asks another, or
someone at the computer plays on.
"""

from collections.abc import Callable
from dataclasses import dataclass

from accessible_cards import commands as c
from accessible_cards.table.talking.conversation import Message


@dataclass(frozen=True)
class Knock:
    question: str
    answer: Callable[[bool | None], None]
    """Is given None if the question lapses."""


class Door:
    def __init__(self) -> None:
        self._knock: Knock | None = None
        self._beside = ""

    @property
    def question(self) -> str:
        return self._knock.question if self._knock else ""

    def knock(self, knock: Knock, other_question: str) -> None:
        self._knock, self._beside = knock, other_question

    def close(self, agreed: bool | None = None) -> None:
        knock, self._knock = self._knock, None
        if knock:
            knock.answer(agreed)

    def hear(self, message: Message) -> bool | None:
        """Of a line at the computer: whether it lets the phone in, or None if it is no answer."""
        command = message.command
        if not self._knock or command is None or isinstance(command, c.Query):
            return None
        self.close(agreed := command == c.Yes() if isinstance(command, c.Yes | c.No) else None)
        return agreed

    def make_way(self, other_question: str) -> None:
        if other_question not in ("", self._beside):
            self.close()
        self._beside = other_question
