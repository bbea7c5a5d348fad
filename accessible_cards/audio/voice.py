"""What the speaker asks of a voice. It holds them in order, and the next takes over wherever one stops."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol, TypeVar

from accessible_cards.audio.options import SpeechOptions

T = TypeVar("T")


class Wait(Protocol):
    def __call__(self, future: Future[T], timeout: float | None = None) -> T:
        """Raises TimeoutError, and whatever ends the wait at a hush."""


class Script(NamedTuple):
    pieces: Sequence[str]
    options: SpeechOptions
    private: bool = False
