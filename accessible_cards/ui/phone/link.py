"""What passes between the server's thread and the table's."""

from dataclasses import dataclass
from typing import Any, Protocol

Data = dict[str, Any]


class Link(Protocol):
    """One open page."""

    phone: str

    def send(self, data: Data) -> None:
        """Never waits. A page that does not read is cut off, and catches up when it returns."""


@dataclass(frozen=True)
class Admitted:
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
class Stands:
    link: Link


@dataclass(frozen=True)
class Says:
    link: Link
    text: str
    game: str
    step: int


@dataclass(frozen=True)
class HasHeard:
    """The page has finished speaking, as far as this step."""

    link: Link
    game: str
    step: int


@dataclass(frozen=True)
class Named:
    """The table can now be found: by this .local name, if there is one."""

    name: str


FromAPage = Arrived | Gone | Sits | Stands | Says | HasHeard
Event = FromAPage | Admitted | Named


def event_from(link: Link, data: object) -> Event | None:
    """None for anything that the page would not send."""
    match data:
        case {"type": "hello", "game": str(game), "seen": int(seen)}:
            return Arrived(link, game, max(seen, 0))
        case {"type": "sit", "name": str(name)}:
            return Sits(link, name)
        case {"type": "stand"}:
            return Stands(link)
        case {"type": "say", "text": str(text), "game": str(game), "step": int(step)}:
            return Says(link, text.encode(errors="replace").decode(), game, step)
        case {"type": "heard", "game": str(game), "step": int(step)}:
            return HasHeard(link, game, step)
    return None
