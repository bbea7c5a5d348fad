"""What the speaker asks of a voice. It holds them in order, and the next takes over wherever one stops."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol, TypeVar

from accessible_cards.audio.clip import Clip
from accessible_cards.audio.options import SpeechOptions

T = TypeVar("T")


class Wait(Protocol):
    def __call__(self, future: Future[T], timeout: float | None = None) -> T:
        """Raises TimeoutError, and whatever ends the wait at a hush."""


class Script(NamedTuple):
    pieces: Sequence[str]
    options: SpeechOptions
    private: bool = False


class Voice(Protocol):
    @property
    def working(self) -> bool: ...

    def clips(self, script: Script, wait: Wait) -> Iterator[Clip | None]:
        """One for each piece in turn, or None for one that it fails on. It stops early rather than be late."""

    def close(self) -> None: ...
