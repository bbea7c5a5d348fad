"""A command that the recogniser was unsure of, held until the player says yes or no."""

from typing import NamedTuple

_ANSWERS = ("yes", "no")


class Outcome(NamedTuple):
    line: str = ""
    """To be carried out."""
    say: str = ""


class Doubt:
    def __init__(self) -> None:
        self.line = ""

    def unsure(self, line: str, *, question_open: bool) -> Outcome:
        if line in _ANSWERS:
            return Outcome(say="Yes or no?" if self.line or question_open else "")
        if line == self.line:
            return self.sure(line)
        self.line = line
        return Outcome(say=f"Was that {line}?")

    def sure(self, line: str) -> Outcome:
        doubted, self.line = self.line, ""
        if not doubted:
            return Outcome(line)
        if line in _ANSWERS:
            return Outcome(doubted) if line == "yes" else Outcome(say="Say it again.")
        # The "no" answers the question, so it must not take back the move before.
        return Outcome(line if doubted.startswith("no, ") else line.removeprefix("no, "))
