"""What passes between the server's thread and the table's."""

from dataclasses import dataclass
from typing import Any, Protocol

from accessible_cards.ui.phone.limits import LONGEST_PREFERENCE

Data = dict[str, Any]


class Link(Protocol):
    """One open page."""

    phone: str
    kind: str
    """Such as "iPhone", to tell the table which phone is asking."""

    def send(self, data: Data) -> None:
        """Never waits. A page that does not read is cut off, and catches up when it returns."""


@dataclass(frozen=True)
class Admitted:
    """It has given this evening's code."""

    phone: str


@dataclass(frozen=True)
class Arrived:
    link: Link
    game: str
    seen: int
    """How much of that game's history the page has had."""


@dataclass(frozen=True)
class Gone:
    link: Link


@dataclass(frozen=True)
class Sits:
    link: Link
    name: str


@dataclass(frozen=True)
class Says:
    link: Link
    text: str
    game: str
    step: int
    question: str | None
    """The one that was on show, which a yes or no answers."""
    ticket: int
    """If not 0, the page is told whether the line was taken."""


@dataclass(frozen=True)
class HasHeard:
    """The page has finished speaking, as far as this step."""

    link: Link
    game: str
    step: int


@dataclass(frozen=True)
class Prefers:
    link: Link
    preferences: dict[str, str]


@dataclass(frozen=True)
class Opens:
    link: Link
    menu: str


@dataclass(frozen=True)
class Chooses:
    link: Link
    menu: int
    item: int
    text: str


@dataclass(frozen=True)
class Findable:
    """Phones can now find the table: at the first of these numbers, and by this .local name if there is one."""

    numbers: tuple[str, ...]
    name: str


@dataclass(frozen=True)
class Unvisited:
    """The address was given a while ago, and nothing has come."""


FromAPage = Arrived | Gone | Sits | Says | HasHeard | Prefers | Opens | Chooses
Event = FromAPage | Admitted | Findable | Unvisited


def event_from(link: Link, data: object) -> Event | None:
    """None for anything that the page would not send."""
    match data:
        case {"type": "hello", "game": str(game), "seen": int(seen)}:
            return Arrived(link, game, max(seen, 0))
        case {"type": "sit", "name": str(name)}:
            return Sits(link, name)
        case {"type": "say", "text": str(text), "game": str(game), "step": int(step), **more}:
            question, ticket = more.get("question"), more.get("ticket", 0)
            if isinstance(question, str | None) and isinstance(ticket, int):
                return Says(link, _whole(text), game, step, question, ticket)
        case {"type": "heard", "game": str(game), "step": int(step)}:
            return HasHeard(link, game, step)
        case {"type": "prefer", "preferences": dict(chosen)}:
            if all(isinstance(each, str) and len(each) <= LONGEST_PREFERENCE for each in (*chosen, *chosen.values())):
                return Prefers(link, chosen)
        case {"type": "open", "menu": str(name)}:
            return Opens(link, name)
        case {"type": "choose", "menu": int(menu), "item": int(item), "text": str(text)}:
            return Chooses(link, menu, item, _whole(text))
    return None


def _whole(text: str) -> str:
    return text.encode(errors="replace").decode()
