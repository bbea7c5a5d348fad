"""What has passed between the table and each seat. None stands for a keyboard or microphone that all share."""

from collections.abc import Sequence
from typing import NamedTuple

from accessible_cards.announcements import Announcement
from accessible_cards.table.dialogue import Question


class Asked(NamedTuple):
    question: Question
    offered: bool = False
    """It came with a refusal, so the game's own prompt still stands."""
    back: int = 0
    """How many steps its answer replaces, if it was raised by "no, ..."."""


class Conversation:
    def __init__(self, people: Sequence[int]) -> None:
        self.last_to_act = people[0] if people else 0
        self.last_refusals: dict[int | None, str] = {}
        self.may_replace: set[int | None] = set()
        """Whose "no, ..." replaces the last move."""
        self.may_restate: set[int | None] = set()
        """Whose last line came to nothing, so that their "no, ..." is simply a move."""
        self._questions: dict[int | None, Asked] = {}
        self._last_heard: dict[int, list[Announcement]] = {seat: [] for seat in people}

    def question_for(self, seat: int) -> Asked | None:
        return self._questions.get(seat) or self._questions.get(None)

    def ask(self, asked: Asked) -> None:
        if not asked.question.private:
            self._questions.pop(asked.question.seat, None)
        self._questions[asked.question.seat if asked.question.private else None] = asked

    def drop(self, asked: Asked) -> None:
        self._questions = {seat: each for seat, each in self._questions.items() if each is not asked}

    def drop_replacements(self) -> None:
        """The game has gone on, so their count of steps is out of date."""
        self._questions = {seat: each for seat, each in self._questions.items() if not each.back}

    def moved(self, seat: int | None) -> None:
        self._questions, self.last_refusals, self.may_replace, self.may_restate = {}, {}, set(), set()
        self.last_to_act = self.last_to_act if seat is None else seat

    def last_heard(self, seat: int) -> list[Announcement]:
        return self._last_heard.get(seat, [])

    def hears(self, said: Sequence[Announcement], *, afresh: bool = False) -> list[Announcement]:
        """`afresh` starts a new answer to be repeated, but only for those who hear some of it."""
        for seat, last in self._last_heard.items():
            audible = [each for each in said if each.audience in (None, seat)]
            if afresh and (audible or not said):
                last.clear()
            last += [each for each in audible if afresh or each not in last[-2:]]
        return list(said)
