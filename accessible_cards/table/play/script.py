"""With real cards: the calls that each step stood for, kept so that they can be played again after one is put right.

They are saved by the names of their classes. A call that a later release no longer knows just cannot be played again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from accessible_cards.commands import Command, Lay, Move
from accessible_cards.table.kit.position import Step
from accessible_cards.table.play.codec import difference, expect, patched

MOST_CALLS = 120


@dataclass(frozen=True)
class Called:
    command: Command
    seat: int
    pinned: bool = False
    """It is known to be that seat's. Otherwise it is whoever's turn it turns out to have been."""
    heard: tuple[Move, ...] = ()
    """What was said, if the command was worked out from it, as a card is from a total."""
    asked: str = ""
    """The question, if it is a yes, a no or a suit."""
    by_itself: bool = False
    """The table's own move, such as counting a hand."""


@dataclass(frozen=True)
class Script:
    since: int
    """The step after which its calls begin."""
    calls: tuple[Called, ...]


def script_before(steps: Sequence[Step[Any]], first_round: int) -> list[Script]:
    """The calls since that round began, in stretches that each start from a step."""
    found: list[Script] = []
    place, count = len(steps) - 1, 0
    while count < MOST_CALLS and (script := _read(steps[place].script, place)):
        if steps[script.since].position.state.round < first_round and "since" not in steps[place].script:
            break
        found.append(script)
        place, count = script.since, count + len(script.calls)
    return found[::-1]


def cards_laid(step: Step[Any]) -> int:
    return sum(kind == Lay.KIND for (kind, _), *_ in step.script.get("calls", ()))


def stored(calls: Sequence[Called], since: int | None = None) -> dict[str, Any]:
    """`since` is for calls that take the place of all those after that step."""
    plain = [
        [_plain(each.command), each.seat, each.pinned, list(map(_plain, each.heard)), each.asked, each.by_itself]
        for each in calls
    ]
    return {"calls": plain} if since is None else {"calls": plain, "since": since}


def _plain(command: Command) -> list[object]:
    return [command.KIND, difference(None, command)]


def _read(plain: dict[str, Any], place: int) -> Script | None:
    try:
        calls = tuple(
            Called(_command(*command), expect(int, seat), pinned, tuple(_command(*each) for each in heard), *rest)
            for command, seat, pinned, heard, *rest in plain["calls"]
        )
        since = expect(int, plain.get("since", place - 1))
    except (LookupError, TypeError, ValueError):
        return None
    return Script(since, calls) if 0 <= since < place else None


def _command(name: str, fields: object) -> Any:
    return patched(Command.KINDS[name], None, fields)
